import type { Calibration } from './chances';
import type { FeatureWeights } from './weights';

/** Turns a place's features into log-odds. A row has the values of `features`, in their order. */
export interface Scorer {
  features: readonly string[];
  score(row: Float32Array): number;
  /** What one more unit of each feature would add to this row's score. */
  slopes(row: Float32Array): Float64Array;
}

/** A weighted sum of the features, corrected by one layer of rectified units. Plain data. */
export interface Network {
  linear: FeatureWeights;
  /** Their weights are in the order of `linear`. */
  units: { bias: number; worth: number; weights: number[] }[];
  calibration?: Calibration;
}

export function scorerOf({ linear, units }: Network): Scorer {
  const own = Float64Array.from(Object.values(linear));
  const biases = Float64Array.from(units, ({ bias }) => bias);
  // Most features are 0 in most rows, so the weights are laid out by feature, and those are skipped.
  const byFeature = Array.from(own, (_, column) => Float64Array.from(units, ({ weights }) => weights[column]!));
  const inputs = new Float64Array(units.length);
  /** Fills `inputs`, and gives the weighted sum. */
  const feed = (row: Float32Array): number => {
    let sum = 0;
    inputs.set(biases);
    for (let column = 0; column < row.length; column++) {
      const value = row[column]!;
      if (value === 0) continue;
      const weights = byFeature[column]!;
      sum += value * own[column]!;
      for (let unit = 0; unit < weights.length; unit++) inputs[unit]! += value * weights[unit]!;
    }
    return sum;
  };
  return {
    features: Object.keys(linear),
    score(row) {
      let sum = feed(row);
      for (let unit = 0; unit < units.length; unit++) sum += Math.max(0, inputs[unit]!) * units[unit]!.worth;
      return sum;
    },
    slopes(row) {
      feed(row);
      const slopes = own.slice();
      units.forEach(({ worth, weights }, unit) => {
        if (inputs[unit]! <= 0) return;
        for (let column = 0; column < slopes.length; column++) slopes[column]! += worth * weights[column]!;
      });
      return slopes;
    },
  };
}
