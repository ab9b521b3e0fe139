import firstPass from './fitted/first-pass.json';
import scorer from './fitted/scorer.json';
import type { Network } from './scorer';

/** What one unit of each feature adds to a method's log-odds. */
export type FeatureWeights = Record<string, number>;

/** `npm run fit` writes these. */
export interface Weights {
  firstPass: FeatureWeights;
  scorer: Network;
}

export const FITTED_WEIGHTS: Weights = { firstPass, scorer };
