import type { MemberReference } from '../facts/edges';
import type { Marking } from './program/annotations';
import type { Place, Type } from './program/members';
import type { Program } from './program/program';
import { textsOf } from './program/values';
import { mapperMethodsOf } from './sql/statements';

/** A package that is merely called `generated` may hold anything. */
const GENERATED_FOLDER = /(^|\/)(generated-sources|src-gen|src\/(main\/)?(gen|generated))\//;
/** Tools write these once, for people to fill in. */
const SKELETON = /(Impl|Controller)$/;

export function isInGeneratedFolder(file: string): boolean {
  return GENERATED_FOLDER.test(file);
}

/** Those that something other than their folder shows to be generated. */
export function generatedPlaces(program: Program): MemberReference[] {
  return [...annotated(program), ...fromMyBatisGenerator(program)];
}

/** People put a bare `@Generated`, or Lombok's, on their own code to keep it out of coverage. The real one names its tool. */
function annotated(program: Program): Place[] {
  const namesTool = ({ marking }: { marking: Marking }): boolean => textsOf(marking.arguments.value).length > 0;
  return [
    ...program
      .placesMarked('Generated')
      .filter(namesTool)
      .map(({ member }) => member),
    ...program
      .typesMarked('Generated')
      .filter((marked) => namesTool(marked) && !SKELETON.test(marked.member.simpleName))
      .flatMap(({ member }) => placesWithin(program, member)),
  ];
}

/** Its statements and their methods, its `Example` classes, and the accessors of the models beside those. */
function fromMyBatisGenerator(program: Program): Place[] {
  const places = new Set(program.entries('generated').map(({ place }) => place));
  if (places.size === 0) return [];
  const statements = program.entries('statement').filter(({ place }) => places.has(place));
  const examples = program
    .typesNamed('GeneratedCriteria')
    .flatMap(({ file, key }) => program.type({ file, key: key.replace(/\.\w+$/, '') }) ?? []);
  const models = examples.flatMap(({ qualifiedName }) => program.typesNamed(qualifiedName.replace(/Example$/, '')));
  return [
    ...places,
    ...statements.flatMap((statement) => mapperMethodsOf(program, statement)),
    ...examples.flatMap((example) => placesWithin(program, example)),
    ...models.flatMap(({ places }) =>
      places.filter(
        ({ outline }) => outline.isTrivial || /^(toString|equals|hashCode|serialVersionUID)$/.test(outline.simpleName),
      ),
    ),
  ];
}

function placesWithin(program: Program, { file, source, outline: { startLine, endLine } }: Type): Place[] {
  return source.outline.methods
    .filter((method) => startLine <= method.startLine && method.endLine <= endLine)
    .flatMap(({ key }) => program.place({ file, key }) ?? []);
}
