import type { IndexedFile, IndexedMethod } from '../codebase/codebase';
import { bestOf, Tally } from './collections';
import type { Scope } from './scope';
import type { WeightedFeature } from './signals/feature';

const LEADERS = 500;

/** A weighted sum of a few cheap features over every method, which decides where the costly signals look. */
export interface FirstPass {
  /** The best methods, best first. */
  leaders: IndexedMethod[];
  /** These add up to 1 over the scope. */
  chanceOf(method: IndexedMethod): number;
  /** The chances of the leaders, by file. */
  fileChances: Tally<IndexedFile>;
}

export function runFirstPass(scope: Scope, terms: WeightedFeature[]): FirstPass {
  const { methods } = scope;
  const totals = { methods: new Float64Array(scope.methodMask.length), files: new Float64Array(scope.fileMask.length) };
  const scores = totals.methods;
  for (const { feature, weight } of terms) {
    if (feature.addTo) feature.addTo(totals, weight);
    else for (const method of methods) scores[method.ordinal]! += weight * feature(method);
  }
  for (const { ordinal, fileOrdinal } of methods) scores[ordinal]! += totals.files[fileOrdinal]!;
  const leaders = bestOf(methods, ({ ordinal }) => scores[ordinal]!, LEADERS);
  const best = scores[leaders[0]?.ordinal ?? 0] ?? 0;
  const odds = new Float64Array(scores.length);
  let total = 0;
  for (const { ordinal } of methods) total += odds[ordinal] = Math.exp(scores[ordinal]! - best);
  const chanceOf = ({ ordinal }: IndexedMethod): number => odds[ordinal]! / (total || 1);
  const fileChances = new Tally<IndexedFile>();
  for (const method of leaders) fileChances.add(scope.fileOf(method), chanceOf(method));
  return { leaders, chanceOf, fileChances };
}
