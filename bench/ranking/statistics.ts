import { groupBy, sumOf } from '../../src/ranking/collections';
import { seededRandom } from './random';

const RESAMPLES = 10_000;
/** Up to this many differences, the signed-rank test counts every assignment of signs. */
const EXACT_LIMIT = 50;

export function mean(values: readonly number[]): number {
  return sumOf(values, (value) => value) / values.length;
}

/** The 95% percentile bootstrap interval of the mean. */
export function bootstrapInterval(values: readonly number[]): [number, number] {
  const random = seededRandom(1);
  const resampledMean = (): number =>
    sumOf(values, () => values[Math.floor(random() * values.length)]!) / values.length;
  const means = Float64Array.from({ length: RESAMPLES }, resampledMean).sort();
  return [means[RESAMPLES * 0.025]!, means[RESAMPLES * 0.975 - 1]!];
}

/** The two-sided p-value of Wilcoxon's signed-rank test. Zeros are dropped, and ties share their mean rank. */
export function wilcoxonSignedRank(differences: readonly number[]): number {
  // Rounding keeps 1/2 - 1/3 and 1/3 - 1/6 tied.
  const changes = differences.map((difference) => Number(difference.toFixed(12))).filter((change) => change !== 0);
  const ranks: number[] = [];
  let positive = 0;
  for (const tied of groupBy(
    changes.toSorted((left, right) => Math.abs(left) - Math.abs(right)),
    Math.abs,
  ).values()) {
    const rank = ranks.length + (tied.length + 1) / 2;
    ranks.push(...tied.map(() => rank));
    positive += rank * tied.filter((change) => change > 0).length;
  }
  const total = sumOf(ranks, (rank) => rank);
  const smaller = Math.min(positive, total - positive);
  const deviation = Math.sqrt(sumOf(ranks, (rank) => rank ** 2) / 4);
  const tail = ranks.length <= EXACT_LIMIT ? exactTail(ranks, smaller) : normalTail((total / 2 - smaller) / deviation);
  return Math.min(1, 2 * tail);
}

/** The chance that ranks with random signs give a positive sum of at most `limit`. Ranks are doubled to be whole. */
function exactTail(ranks: number[], limit: number): number {
  let chances = [1, ...new Array<number>(limit * 2).fill(0)];
  for (const rank of ranks) chances = chances.map((chance, sum, all) => (chance + (all[sum - rank * 2] ?? 0)) / 2);
  return sumOf(chances, (chance) => chance);
}

/** The standard normal distribution's mass above `z`, by Simpson's rule. */
function normalTail(z: number): number {
  const [steps, width] = [2000, 0.005];
  let sum = 0;
  for (let step = 0; step <= steps; step++) {
    const weight = step === 0 || step === steps ? 1 : 2 + 2 * (step % 2);
    sum += weight * Math.exp(-((z + step * width) ** 2) / 2);
  }
  return (sum * width) / 3 / Math.sqrt(2 * Math.PI);
}

/** How much more often a value of `left` exceeds one of `right` than the reverse, from -1 to 1. */
export function cliffsDelta(left: readonly number[], right: readonly number[]): number {
  return sumOf(left, (one) => sumOf(right, (other) => Math.sign(one - other))) / (left.length * right.length);
}
