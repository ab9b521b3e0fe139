import fitted from './weights.json';

export interface Scorer {
  linear: Record<string, number>;
}

export interface Weights {
  firstPass: Record<string, number>;
  withHistory: Scorer;
  withoutHistory: Scorer;
}

export const FITTED_WEIGHTS: Weights = fitted;
