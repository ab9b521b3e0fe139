import type { IndexedFile, IndexedMethod } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { groupBy, memoizeWeakly, Tally } from '../collections';
import { classNameOf, lastSegment, type Scope } from '../scope';
import { prominence } from './named-classes';
import { magnitude, type Leads, type Signal } from './signal';

const LEADING_FILES = 12;
const GENERATIONS = 3;

const subtypesOf = memoizeWeakly((scope: Scope) => {
  const links = scope.files.flatMap((file) =>
    file.types.flatMap((type) =>
      type.name.includes('$') ? [] : type.supertypes.map((name) => ({ name, file, type })),
    ),
  );
  return groupBy(links, ({ name }) => name);
});

/** The method's class extends, or is extended by, a class that the report names or the first pass favours. */
export const relatedClasses: Signal<Leads> = {
  group: 'graph',
  read(leads) {
    const { evidence, firstPass, scope } = leads;
    const named = evidence.namedTypes.map((type): [string, number] => [lastSegment(type.typeName), prominence(type)]);
    const leading = firstPass.fileChances.largest(LEADING_FILES);
    const favoured = leading.map((file): [string, number] => [classNameOf(file), firstPass.fileChances.of(file)]);
    const [belowNamed, aboveNamed] = [descendants(leads, named), ancestors(leads, named)];
    const [belowFavoured, aboveFavoured] = [descendants(leads, favoured), ancestors(leads, favoured)];
    const fileOf = (method: IndexedMethod): IndexedFile => scope.fileOf(method);
    return {
      features: {
        extendsNamed: (method) => Math.min(1, belowNamed.of(fileOf(method))),
        extendedByNamed: (method) => Math.min(1, aboveNamed.of(fileOf(method))),
        extendsFavoured: (method) => magnitude(belowFavoured.of(fileOf(method))),
        extendedByFavoured: (method) => magnitude(aboveFavoured.of(fileOf(method))),
      },
      reason(method) {
        if (belowNamed.has(fileOf(method))) return 'its class extends one that the report names';
        return aboveNamed.has(fileOf(method)) ? 'a class that the report names inherits from its class' : undefined;
      },
    };
  },
};

function descendants({ scope }: Clues, origins: [string, number][]): Tally<IndexedFile> {
  return walk(origins, (name) =>
    (subtypesOf(scope).get(name) ?? []).map(({ file, type }) => ({ file, name: lastSegment(type.name) })),
  );
}

function ancestors({ codebase }: Clues, origins: [string, number][]): Tally<IndexedFile> {
  return walk(origins, (child) =>
    codebase
      .typesNamed(child)
      .flatMap(({ type }) => type.supertypes)
      .flatMap((name) => codebase.typesNamed(name).map(({ file }) => ({ file, name }))),
  );
}

/** Passes each class's weight on through a few generations, thinning it where they fan out. */
function walk(
  origins: [string, number][],
  next: (name: string) => { file: IndexedFile; name: string }[],
): Tally<IndexedFile> {
  const reached = new Tally<IndexedFile>();
  let generation: Iterable<[string, number]> = origins;
  for (let depth = 0; depth < GENERATIONS; depth++) {
    const following = new Tally<string>();
    for (const [origin, weight] of generation) {
      const relatives = next(origin);
      for (const { file, name } of relatives) {
        reached.add(file, weight / Math.sqrt(relatives.length));
        following.add(name, (0.7 * weight) / Math.sqrt(relatives.length));
      }
    }
    generation = following;
  }
  return reached;
}
