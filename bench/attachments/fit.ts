import type { Features } from '../../src/ranking/attachment-weights';
import type { Row } from './rank';

const STEPS = 100;
const RATE = 0.08;
/** How hard the weights are pulled towards their priors, against the loss of one bug. */
const SHRINKAGE = 4;
/** Rows further down have too little chance to move a weight. */
const LEADERS = 100;

interface Example {
  rows: Row[];
  values: Float64Array[];
}

/**
 * The weights under which a softmax over each list best picks a faulty method, on top of the rest of the ranking.
 * Every feature speaks for a method, so no weight is below 0.
 */
export function fitWeights(lists: Row[][], priors: Features): Features {
  const names = [...new Set(lists.flatMap((rows) => rows.flatMap(({ features }) => Object.keys(features))))].sort();
  const examples = lists
    .filter((rows) => rows.some(({ isFaulty }) => isFaulty))
    .map((rows) => rows.filter(({ isFaulty }, at) => isFaulty || at < LEADERS))
    .map((rows) => ({
      rows,
      values: rows.map(({ features }) => Float64Array.from(names.map((name) => features[name] ?? 0))),
    }));
  const start = Float64Array.from(names, (name) => priors[name] ?? 0);
  const weights = start.slice();
  const squares = weights.map(() => 1e-8);
  for (let step = 0; step < STEPS; step++) {
    const slopes = weights.map((weight, at) => SHRINKAGE * (weight - start[at]!));
    for (const example of examples) addSlopes(example, weights, slopes);
    slopes.forEach((slope, at) => {
      squares[at] = 0.9 * squares[at]! + 0.1 * slope ** 2;
      weights[at] = Math.max(0, weights[at]! - (RATE * (1 - step / STEPS) * slope) / Math.sqrt(squares[at]!));
    });
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]!.toFixed(2))]));
}

function addSlopes({ rows, values }: Example, weights: Float64Array, slopes: Float64Array): void {
  const odds = new Float64Array(rows.length);
  let [ofAll, ofFaulty] = [0, 0];
  for (let row = 0; row < rows.length; row++) {
    const own = values[row]!;
    let score = rows[row]!.logOdds - rows[0]!.logOdds;
    for (let at = 0; at < own.length; at++) score += own[at]! * weights[at]!;
    ofAll += odds[row] = Math.exp(score) + Number.MIN_VALUE;
    if (rows[row]!.isFaulty) ofFaulty += odds[row]!;
  }
  for (let row = 0; row < rows.length; row++) {
    const own = values[row]!;
    const slope = odds[row]! / ofAll - (rows[row]!.isFaulty ? odds[row]! / ofFaulty : 0);
    for (let at = 0; at < own.length; at++) slopes[at]! += slope * own[at]!;
  }
}
