import type { IndexedMethod } from '../codebase/codebase';
import { sumOf } from './collections';

/** The smallest workspaces of the fit had about this many methods. */
const FITTED_SIZE = 1000;
const MAX_DOUBT = 1.8;
/** Ties stay ties, so the leader's chance cannot always be reached. These bound the search. */
const TEMPERATURES = [0.6, 1.6] as const;
const HALVINGS = 16;

/** The line from the log-odds of the leader under a softmax to those of its being right. */
export interface Calibration {
  offset: number;
  slope: number;
}

/**
 * Each method's odds against the leader, which is the first of `ordered`. The fit aims at all of a fix's methods, so
 * its scores are too even where none stands out and too sure where one does. They are stretched to set that right.
 */
export function oddsAgainstLeader(
  ordered: readonly IndexedMethod[],
  logOddsOf: (method: IndexedMethod) => number,
  workspaceMethods: number,
  { offset, slope }: Calibration = { offset: 0, slope: 1 },
): (method: IndexedMethod) => number {
  const doubt = doubtAmong(workspaceMethods);
  const gapOf = (method: IndexedMethod): number => Math.min(0, logOddsOf(method) - logOddsOf(ordered[0]!)) / doubt;
  const gaps = ordered.slice(1).map(gapOf);
  const oddsOfRivals = (temperature: number): number => sumOf(gaps, (gap) => Math.exp(gap / temperature));
  const wanted = Math.exp(-offset) * oddsOfRivals(1) ** slope;
  let [low, high]: readonly [number, number] = TEMPERATURES;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (oddsOfRivals(middle) < wanted) low = middle;
    else high = middle;
  }
  return (method) => Math.exp(gapOf(method) / low);
}

/**
 * What log-odds are divided by. Text is scored against the best match, so among few methods a chance word or two open
 * gaps that would mean much in a large workspace.
 */
function doubtAmong(methods: number): number {
  return Math.min(MAX_DOUBT, Math.max(1, FITTED_SIZE / methods) ** 0.23);
}
