import { sumOf } from '../../src/ranking/collections';
import type { Features } from '../../src/ranking/attachment-weights';
import type { Row } from './rank';

const STEPS = 300;
const RATE = 0.1;
/** How hard the weights are pulled towards 0, against the loss of one bug. */
const SHRINKAGE = 0.3;

/**
 * The weights under which a softmax over each list best picks a faulty method, on top of the rest of the ranking.
 * Every feature speaks for a method, so no weight is below 0.
 */
export function fitWeights(lists: Row[][]): Features {
  const names = [...new Set(lists.flat().flatMap(({ features }) => Object.keys(features)))].sort();
  const examples = lists
    .filter((rows) => rows.some(({ isFaulty }) => isFaulty))
    .map((rows) => rows.map((row) => ({ ...row, values: names.map((name) => row.features[name] ?? 0) })));
  const weights = names.map(() => 0);
  const squares = names.map(() => 1e-8);
  for (let step = 0; step < STEPS; step++) {
    const slopes = weights.map((weight) => SHRINKAGE * weight);
    for (const rows of examples) {
      const scores = rows.map(({ logOdds, values }) =>
        values.reduce((sum, value, at) => sum + value * weights[at]!, logOdds),
      );
      const best = Math.max(...scores);
      const odds = scores.map((score) => Math.exp(score - best) + 1e-300);
      const ofAll = sumOf(odds, (own) => own);
      const ofFaulty = sumOf(rows.entries(), ([at, { isFaulty }]) => (isFaulty ? odds[at]! : 0));
      rows.forEach(({ isFaulty, values }, row) => {
        const slope = odds[row]! / ofAll - (isFaulty ? odds[row]! / ofFaulty : 0);
        if (Math.abs(slope) > 1e-5) values.forEach((value, at) => (slopes[at]! += slope * value));
      });
    }
    slopes.forEach((slope, at) => {
      squares[at] = 0.95 * squares[at]! + 0.05 * slope ** 2;
      const pace = RATE * (1 - step / STEPS);
      weights[at] = Math.max(0, weights[at]! - (pace * slope) / Math.sqrt(squares[at]!));
    });
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]!.toFixed(2))]));
}
