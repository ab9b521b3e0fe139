import type { AnyRelation, Codebase, IndexedMethod, Neighbour } from '../../../codebase/codebase';
import { bestOf, groupBy } from '../../collections';
import { SURE_WEIGHT, type Pointer } from './pointer';

/** How a place comes to run. */
export interface Reached {
  start: Pointer;
  /** What is left of the start's log-odds. */
  weight: number;
}

const ONWARD: AnyRelation[] = ['callees', 'overriders', 'targets'];
/** These lead from a declaration to what carries it out, which is no step away. */
const SAME_STEP = new Set(['override', 'runs', 'dispatches']);
const MAX_EDGES = 10;
const MAX_FRONTIER = 150;
const COSTS = { step: 0.1, ofChoice: 0.1, ofSharing: 0.35, guess: 0.5 };

export function isOnARequestsWay({ kind, weight }: Pointer): boolean {
  return kind === 'request' || (kind === 'refusal' && weight >= SURE_WEIGHT);
}

/** All that runs for some places, over calls and derived edges. Weight is lost where ways fork, and in shared helpers. */
export function reachOf(surestFirst: readonly Pointer[], codebase: Codebase): Map<IndexedMethod, Reached> {
  const reached = new Map(surestFirst.toReversed().map((start) => [start.place, { start, weight: start.weight }]));
  let frontier = [...reached.keys()];
  for (let depth = 0; depth < MAX_EDGES && frontier.length > 0; depth++) {
    const edges = ONWARD.flatMap((relation) => codebase.nearby(frontier, relation)).filter(
      ({ via, method }) => via !== 'injects' && isInProduct(method, codebase),
    );
    const callers = codebase.nearby([...new Set(edges.map(({ method }) => method))], 'callers');
    const callersOf = groupBy(
      callers.filter(({ method }) => isInProduct(method, codebase)),
      ({ origin }) => origin,
    );
    const next = new Set<IndexedMethod>();
    for (const [origin, own] of groupBy(edges, ({ origin }) => origin)) {
      const { start, weight: before } = reached.get(origin)!;
      const choices = own.filter(({ method }) => !method.outline.isTrivial).length;
      for (const edge of own) {
        const weight = before - costOf(edge, choices, callersOf.get(edge.method)?.length);
        if (weight <= (reached.get(edge.method)?.weight ?? 0)) continue;
        reached.set(edge.method, { start, weight });
        next.add(edge.method);
      }
    }
    frontier = bestOf([...next], (method) => reached.get(method)!.weight, MAX_FRONTIER);
  }
  return reached;
}

function costOf({ via, certainty }: Neighbour, choices: number, callers = 1): number {
  return (
    (SAME_STEP.has(via) ? 0 : COSTS.step + COSTS.ofSharing * Math.log(callers)) +
    COSTS.ofChoice * Math.log(choices || 1) +
    (certainty === 'exact' ? 0 : COSTS.guess)
  );
}

function isInProduct({ fileOrdinal }: IndexedMethod, { files }: Codebase): boolean {
  return !files[fileOrdinal]!.isTest;
}
