import { sumOf } from '../../../src/ranking/collections';
import type { FeatureWeights } from '../../../src/ranking/weights';
import { directionOf, LEAST_WEIGHTS } from './directions';
import type { Example } from './examples';
import { minimize, type Slope } from './minimize';

/** A feature that is nearly always 0 is scaled as if it spread this much, which bounds its weight. */
const LEAST_SPREAD = 0.02;
const NEGLIGIBLE_SLOPE = 1e-4;

/** Each of the three aims is the logarithm of a chance under a softmax of the scores. */
export interface Recipe {
  /** How much it counts that every faulty method has a high chance, which gives recall. */
  everyMethod: number;
  /** How much it counts that some faulty method has, which gives a first hit. */
  someMethod: number;
  /** How much it counts that the methods of some faulty file have. */
  someFile: number;
  /** How hard the weights of the scaled features are pulled towards `expectation`. */
  shrinkage: number;
  /** What every feature with a known direction is presumed to be worth before any case is seen. */
  expectation: number;
}

/** The weights whose sum of features best picks the faulty methods out of each example. */
export function fitListwise(examples: Example[], names: readonly string[], recipe: Recipe): FeatureWeights {
  const spreads = spreadsOf(examples, names.length);
  const directions = names.map(directionOf);
  const bounds = names.map((name, column) => (LEAST_WEIGHTS[name] ?? 0) * spreads[column]!);
  const expected = Float64Array.from(bounds, (bound, column) => bound || directions[column]! * recipe.expectation);
  const slopeAt = (scaled: Float64Array): Slope => {
    const weights = scaled.map((weight, column) => weight / spreads[column]!);
    const sum = new Float64Array(names.length);
    const loss = sumOf(examples, (example) => addSlope(example, weights, recipe, sum));
    const strays = scaled.map((weight, column) => weight - expected[column]!);
    return {
      value: loss + (recipe.shrinkage * sumOf(strays, (stray) => stray ** 2)) / 2,
      gradient: sum.map((slope, column) => slope / spreads[column]! + recipe.shrinkage * strays[column]!),
    };
  };
  const scaled = minimize(slopeAt, expected, (weight, column) =>
    (weight - bounds[column]!) * directions[column]! < 0 ? bounds[column]! : weight,
  );
  return Object.fromEntries(
    names.map((name, column) => [name, Number((scaled[column]! / spreads[column]!).toFixed(3))]),
  );
}

/** Gives one example's loss, and adds its gradient to `sum`. */
function addSlope(example: Example, weights: Float64Array, recipe: Recipe, sum: Float64Array): number {
  const { rows, faulty, multiples, isInFaultyFile } = example;
  const { everyMethod, someMethod, someFile } = recipe;
  const scores = rows.map((row) => {
    let score = 0;
    for (let column = 0; column < row.length; column++) score += row[column]! * weights[column]!;
    return score;
  });
  const best = Math.max(...scores);
  const odds = scores.map((score, row) => multiples[row]! * Math.exp(score - best));
  const ofAll = sumOf(odds, (value) => value);
  const ofFaulty = sumOf(odds.slice(0, faulty), (value) => value);
  const ofFiles = odds.reduce((total, value, row) => (isInFaultyFile[row] ? total + value : total), 0) || ofAll;
  rows.forEach((values, row) => {
    let slope = ((everyMethod + someMethod + someFile) * odds[row]!) / ofAll;
    if (row < faulty) slope -= everyMethod / faulty + (someMethod * odds[row]!) / ofFaulty;
    if (isInFaultyFile[row]) slope -= (someFile * odds[row]!) / ofFiles;
    if (Math.abs(slope) < NEGLIGIBLE_SLOPE) return;
    for (let column = 0; column < values.length; column++) sum[column]! += slope * values[column]!;
  });
  const eachFaulty = sumOf(odds.slice(0, faulty), (value) => Math.log(ofAll / value)) / faulty;
  return everyMethod * eachFaulty + someMethod * Math.log(ofAll / ofFaulty) + someFile * Math.log(ofAll / ofFiles);
}

/** Each column's standard deviation. */
function spreadsOf(examples: Example[], width: number): Float64Array {
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
  const rows = examples.flatMap((example) => example.rows);
  for (const row of rows) {
    for (let column = 0; column < width; column++) {
      sums[column]! += row[column]!;
      squares[column]! += row[column]! ** 2;
    }
  }
  const variances = sums.map((sum, column) => squares[column]! / rows.length - (sum / rows.length) ** 2);
  return variances.map((variance) => Math.sqrt(Math.max(variance, LEAST_SPREAD ** 2)));
}
