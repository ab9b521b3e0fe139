import { sumOf } from './collections';
import fitted from './fitted/attachments.json';

export type Features = Record<string, number>;

/** A test that was run, coverage that the user brought, a failure that was pasted, or changes since a good version. */
export type Setting = keyof typeof fitted;

/** What one unit of each feature adds to the scorer's log-odds. The benchmarks of attachments write these. */
export type AttachmentWeights = Record<Setting, Features>;

export const ATTACHMENT_WEIGHTS: AttachmentWeights = fitted;

export function weightedSum(features: Features, weights: Features): number {
  return sumOf(Object.entries(weights), ([name, weight]) => weight * (features[name] ?? 0));
}
