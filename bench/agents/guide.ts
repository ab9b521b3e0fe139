import type { Codebase, IndexedMethod, Neighbour, AnyRelation } from '../../src/codebase/codebase';
import { labelOf } from '../../src/investigation/tools/labels';

/** How many hops each method lies from the methods that a simulated model is after, by label. */
export type Guide = ReadonlyMap<string, number>;

/** A method with more callers than this, such as a logger, is no way to any one of them. */
const MOST_CALLERS = 12;

/** Searches backwards from `targets`, along the kinds of edge that an explorer is offered. */
export async function guideTo(targets: IndexedMethod[], codebase: Codebase, depth: number): Promise<Guide> {
  const around = async (methods: IndexedMethod[], relation: AnyRelation): Promise<Neighbour[]> =>
    methods.length > 0 ? codebase.neighbours(methods, relation) : [];
  const next = async (methods: IndexedMethod[], relation: AnyRelation): Promise<IndexedMethod[]> => [
    ...new Set((await around(methods, relation)).map(({ method }) => method)),
  ];
  const withFewCallers = async (methods: IndexedMethod[]): Promise<IndexedMethod[]> => {
    const counts = new Map<IndexedMethod, number>();
    for (const { origin } of await around(methods, 'callers')) counts.set(origin, (counts.get(origin) ?? 0) + 1);
    return methods.filter((method) => (counts.get(method) ?? 0) <= MOST_CALLERS);
  };

  const distances = new Map(targets.map((method) => [labelOf(method, codebase), 0]));
  let frontier = targets;
  for (let distance = 1; distance <= depth; distance++) {
    const declarations = [...(await next(frontier, 'overridden')), ...(await next(frontier, 'sources'))];
    const callees = await withFewCallers(await next(frontier, 'callees'));
    const reached = [
      ...declarations,
      ...(await next([...frontier, ...declarations], 'callers')),
      ...callees,
      ...(await next(callees, 'overriders')),
      ...(await next(frontier, 'readers')),
    ];
    frontier = reached.filter((method) => {
      const isNew = !codebase.files[method.fileOrdinal]?.isTest && !distances.has(labelOf(method, codebase));
      if (isNew) distances.set(labelOf(method, codebase), distance);
      return isNew && method.outline.hasBody;
    });
  }
  return distances;
}
