import type { IndexedMethod, Neighbour, Relation } from '../../codebase/codebase';
import { Tally } from '../collections';
import { magnitude, type Feature } from './feature';
import type { Leads, Signal } from './signal';

/** An edge is worth telling of only if it leads to a method with at least this chance. */
const NOTABLE_CHANCE = 0.04;

function magnitudes(chances: Tally<IndexedMethod>): Feature {
  return (method) => magnitude(chances.of(method));
}

/** The method lies next to the first pass's leaders in the call graph. */
export const calls: Signal<Leads> = {
  group: 'graph',
  read(leads) {
    const { firstPass, neighbourhood } = leads;
    const chances = new Tally(firstPass.leaders.map((method) => [method, firstPass.chanceOf(method)]));
    const called = neighbourhood.spreadThroughCalls(chances);
    const notable = firstPass.leaders.filter((method) => firstPass.chanceOf(method) >= NOTABLE_CHANCE);
    return {
      features: {
        calledByLeader: magnitudes(called),
        twoCallsFromLeader: magnitudes(neighbourhood.spreadThroughCalls(called)),
        callsLeader: magnitudes(neighbourhood.spread(chances, 'callers')),
        writesForLeader: magnitudes(neighbourhood.spread(chances, 'writers')),
        overridesLeader: magnitudes(neighbourhood.spread(chances, 'overriders')),
      },
      reason: (method) => describeEdge(leads, notable, method),
    };
  },
};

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
