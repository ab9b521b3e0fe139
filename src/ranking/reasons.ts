import type { IndexedMethod } from '../codebase/codebase';
import { bestOf, sumOf } from './collections';
import type { Measurement } from './measure';
import type { SignalGroup } from './signals/signal';

const MAX_REASONS = 4;
const NO_REASON = 'nothing in the report points here directly';

/**
 * What the report itself says of a method comes before resemblance, and resemblance before circumstance. Within a
 * tier, the reason whose signal adds most to the score comes first.
 */
const TIERS: Record<SignalGroup, number> = {
  frames: 2,
  messages: 2,
  names: 2,
  source: 2,
  graph: 2,
  text: 1,
  tests: 0,
  history: 0,
  standing: 0,
  shape: -1,
};
const TIER_HEIGHT = 1000;

/** Why a method is suspected, the strongest reason first. */
export function reasonsFor(
  method: IndexedMethod,
  { readings }: Measurement,
  weights: Record<string, number>,
): string[] {
  const reasons = readings.flatMap(({ group, features, reason }) => {
    const text = reason?.(method);
    if (!text) return [];
    const gain = sumOf(Object.entries(features), ([name, feature]) => (weights[name] ?? 0) * feature(method));
    return { text, strength: TIERS[group] * TIER_HEIGHT + gain };
  });
  const texts = new Set(bestOf(reasons, ({ strength }) => strength, reasons.length).map(({ text }) => text));
  return texts.size > 0 ? [...texts].slice(0, MAX_REASONS) : [NO_REASON];
}
