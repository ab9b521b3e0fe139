import type { IndexedMethod, Neighbour, Relation } from '../../codebase/codebase';
import { Tally } from '../collections';
import { magnitude, type Feature, type Leads, type Signal } from './signal';

const EXPLAINING_LEADERS = 10;

export function magnitudes(chances: Tally<IndexedMethod>): Feature {
  return (method) => magnitude(chances.of(method));
}

/** The method lies next to the first pass's leaders in the call graph. */
export const calls: Signal<Leads> = {
  group: 'graph',
  read(leads) {
    const { firstPass, neighbourhood } = leads;
    const chances = new Tally(firstPass.leaders.map((method) => [method, firstPass.chanceOf(method)]));
    const isLocal = ({ origin, method }: Neighbour): boolean => origin.fileOrdinal === method.fileOrdinal;
    const called = neighbourhood.spreadThroughCalls(chances);
    const calledTwice = neighbourhood.spreadThroughCalls(called);
    const overridden = neighbourhood.spread(chances, 'overridden');
    return {
      features: {
        calledByLeader: magnitudes(called),
        helpsLeader: magnitudes(neighbourhood.spread(chances, 'callees', isLocal)),
        twoCallsFromLeader: magnitudes(calledTwice),
        threeCallsFromLeader: magnitudes(neighbourhood.spreadThroughCalls(calledTwice)),
        callsLeader: magnitudes(neighbourhood.spread(chances, 'callers')),
        callsLeaderInFile: magnitudes(neighbourhood.spread(chances, 'callers', isLocal)),
        overridesLeader: magnitudes(neighbourhood.spread(chances, 'overriders')),
        overriddenByLeader: magnitudes(overridden),
        writesForLeader: magnitudes(neighbourhood.spread(chances, 'writers')),
        readsFromLeader: magnitudes(neighbourhood.spread(chances, 'readers')),
      },
      reason: (method) => describeEdge(leads, firstPass.leaders.slice(0, EXPLAINING_LEADERS), method),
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
      if (edge && origin.name !== method.name) return wording(edge);
    }
  }
  return undefined;
}
