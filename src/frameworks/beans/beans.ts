import type { NamedType } from '../../facts/details';
import type { Marking } from '../program/annotations';
import { once, Table } from '../program/collections';
import { capitalize, decapitalize, simpleNameOf, type Place, type Type } from '../program/members';
import type { Call, Program } from '../program/program';
import { textsOf } from '../program/values';

const STEREOTYPES = `Component Named Singleton ApplicationScoped RequestScoped Stateless Mapper FeignClient
  ConfigurationProperties`.split(/\s+/);

export interface Bean {
  /** Its name, and then its aliases. */
  names: string[];
  file: string;
  type: NamedType;
  /** The class of its object, if that is in the workspace. */
  implementation?: Type;
  /** Its `@Bean` method or XML, or else its constructors, of which a class may have none. */
  makers: Place[];
  isScanned: boolean;
  isPrimary: boolean;
  markings: readonly Marking[];
}

export const beansOf = once((program: Program): Bean[] => [
  ...scanned(program),
  ...fromMethods(program),
  ...fromXml(program),
]);

const byName = once((program: Program) => Table.of(beansOf(program), ({ names }) => names));
const byType = once((program: Program) =>
  Table.of(beansOf(program), ({ type, implementation }) =>
    [type, ...(implementation ? [implementation.named, ...program.writtenSupertypes(implementation)] : [])].map(
      simpleNameOf,
    ),
  ),
);

export function beansNamed(program: Program, name: string): readonly Bean[] {
  return byName(program).get(name);
}

export function beansOfType(program: Program, type: NamedType): Bean[] {
  return byType(program)
    .get(simpleNameOf(type))
    .filter((bean) => program.isA(bean.implementation?.named ?? bean.type, type));
}

/** The type arguments of the Spring Data repository that an interface extends. The first is its entity. */
export function repositoryArguments(program: Program, type: Type): NamedType[] {
  const supertypes = type.isInterface ? program.writtenSupertypes(type) : [];
  return supertypes.find(({ name, arguments: given }) => /Repository$/.test(name) && given)?.arguments ?? [];
}

/** What a call on a repository or an entity manager is about. */
export function entityOf(program: Program, { receiver, arguments: [first] }: Call): Type | undefined {
  const repository = program.type(receiver?.reference);
  if (repository) return program.type(repositoryArguments(program, repository)[0]?.reference);
  return receiver && /^(EntityManager|Session)$/.test(simpleNameOf(receiver))
    ? program.type(first?.type?.reference)
    : undefined;
}

function scanned(program: Program): Bean[] {
  const types = new Set([
    ...program.typesMarked(...STEREOTYPES).map(({ member }) => member),
    ...program.detailedTypes.filter((type) => repositoryArguments(program, type).length > 0),
  ]);
  return Array.from(types, (type) => {
    const markings = program.markings(type);
    const given = markings.filter(({ name }) => name === 'Component' || name === 'Named');
    const names = given.flatMap(({ arguments: { value } }) => textsOf(value)).filter(Boolean);
    return {
      names: names.length > 0 ? names : [decapitalize(type.key)],
      file: type.file,
      type: type.named,
      implementation: type,
      makers: type.constructors,
      isScanned: true,
      isPrimary: markings.some(({ name }) => name === 'Primary'),
      markings,
    };
  });
}

function fromMethods(program: Program): Bean[] {
  return program.placesMarked('Bean').map(({ member, marking }) => {
    const names = textsOf(marking.arguments.value);
    const type = returnTypeOf(program, member);
    const declared = program.type(type.reference);
    const isMadeHere = ({ constructors }: Type): boolean =>
      constructors.some((constructor) => program.usersOf(constructor, 'calls').some(({ place }) => place === member));
    return {
      names: names.length > 0 ? names : [member.outline.simpleName],
      file: member.file,
      type,
      implementation: declared && (program.descent(declared).slice(1).find(isMadeHere) ?? declared),
      makers: [member],
      isScanned: false,
      isPrimary: program.marking(member, 'Primary') !== undefined,
      markings: program.markings(member),
    };
  });
}

/** Kotlin may leave the type out, as in `fun clock() = Clock()`, and a bean is usually named after it. */
function returnTypeOf(program: Program, { details, outline }: Place): NamedType {
  if (details!.returns.name !== '?') return details!.returns;
  const name = capitalize(outline.simpleName);
  return program.typesNamed(name)[0]?.named ?? { name };
}

function fromXml(program: Program): Bean[] {
  const entries = Table.of(program.entries('bean'), ({ place }) => [place]);
  return Array.from(new Set(program.entries('bean').map(({ place }) => place)), (place) => {
    const className = entries.get(place)[0]!.text;
    const [implementation] = className ? program.typesNamed(className) : [];
    return {
      names: entries.get(place).map(({ key }) => key),
      file: place.file,
      type: implementation?.named ?? { name: className },
      implementation,
      makers: [place],
      isScanned: false,
      isPrimary: program.entries('primary').some((entry) => entry.place === place),
      markings: [],
    };
  });
}
