import type { IndexedMethod, Neighbour, Relation } from '../../codebase/codebase';
import { Tally } from '../collections';
import { magnitude, type Feature, type Leads, type Signal } from './signal';

/** An edge is worth telling of only if it leads to a method with at least this chance. */
const NOTABLE_CHANCE = 0.04;
const SHORT_METHOD = 7;
const HANDOVERS = 3;

export function magnitudes(chances: Tally<IndexedMethod>): Feature {
  return (method) => magnitude(chances.of(method));
}

export function isLocal({ origin, method }: Neighbour): boolean {
  return origin.fileOrdinal === method.fileOrdinal;
}

/** The method lies next to the first pass's leaders in the call graph. */
export const calls: Signal<Leads> = {
  group: 'graph',
  read(leads) {
    const { firstPass, neighbourhood } = leads;
    const chances = new Tally(firstPass.leaders.map((method) => [method, firstPass.chanceOf(method)]));
    const called = neighbourhood.spreadThroughCalls(chances);
    const calledTwice = neighbourhood.spreadThroughCalls(called);
    const notable = firstPass.leaders.filter((method) => firstPass.chanceOf(method) >= NOTABLE_CHANCE);
    return {
      features: {
        calledByLeader: magnitudes(called),
        helpsLeader: magnitudes(neighbourhood.spread(chances, 'callees', isLocal)),
        doesWorkOfLeader: magnitudes(workers(leads, chances)),
        twoCallsFromLeader: magnitudes(calledTwice),
        threeCallsFromLeader: magnitudes(neighbourhood.spreadThroughCalls(calledTwice)),
        callsLeader: magnitudes(neighbourhood.spread(chances, 'callers')),
        callsLeaderInFile: magnitudes(neighbourhood.spread(chances, 'callers', isLocal)),
        overridesLeader: magnitudes(neighbourhood.spread(chances, 'overriders')),
        overriddenByLeader: magnitudes(neighbourhood.spread(chances, 'overridden')),
        writesForLeader: magnitudes(neighbourhood.spread(chances, 'writers')),
        readsFromLeader: magnitudes(neighbourhood.spread(chances, 'readers')),
      },
      reason: (method) => describeEdge(leads, notable, method),
    };
  },
};

/** Passes weight through short methods, which mostly hand their work on, to the methods that do it. */
export function workers({ neighbourhood }: Leads, weights: Tally<IndexedMethod>): Tally<IndexedMethod> {
  const reached = new Tally<IndexedMethod>();
  let passing = weights;
  for (let depth = 0; depth < HANDOVERS; depth++) {
    const short = new Tally([...passing].filter(([{ startLine, endLine }]) => endLine - startLine < SHORT_METHOD));
    passing = neighbourhood.spreadThroughCalls(short);
    for (const [method, weight] of passing) reached.add(method, weight);
  }
  return reached;
}

const WORDING: [Relation, (edge: Neighbour) => string][] = [
  ['callees', ({ origin }) => `called by ${origin.name}`],
  ['overriders', ({ origin }) => `overrides ${origin.name}`],
  ['callers', ({ origin }) => `calls ${origin.name}`],
  ['writers', ({ origin, field }) => `writes ${field}, which ${origin.name} reads`],
  ['readers', ({ origin, field }) => `reads ${field}, which ${origin.name} writes`],
];

/** Names an edge between a method and the first of `origins` that has one. */
export function describeEdge(
  { neighbourhood }: Leads,
  origins: readonly IndexedMethod[],
  method: IndexedMethod,
): string | undefined {
  for (const [relation, wording] of WORDING) {
    for (const origin of origins) {
      const edge = neighbourhood.of(origin, relation).find((neighbour) => neighbour.method === method);
      // That a constructor sets a field is no news.
      const isRoutine = edge?.field && [origin, method].some(({ outline }) => outline.kind !== 'method');
      if (edge && !isRoutine && origin.name !== method.name) return wording(edge);
    }
  }
  return undefined;
}
