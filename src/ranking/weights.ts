import fitted from './weights.json';

/** What one unit of each feature adds to a method's log-odds. */
export type FeatureWeights = Record<string, number>;

/** `npm run fit` writes these. */
export interface Weights {
  firstPass: FeatureWeights;
  withHistory: FeatureWeights;
  withoutHistory: FeatureWeights;
}

export const FITTED_WEIGHTS: Weights = fitted;
