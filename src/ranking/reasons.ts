import type { IndexedMethod } from '../codebase/codebase';
import { attachmentOf } from '../protocol/attachments';
import type { ChainStep } from '../protocol/method';
import type { Measurement } from './measure';
import { BEARINGS, type Bearing, type Reading, type SignalGroup } from './signals/signal';

const MAX_REASONS = 4;
const NO_REASON = 'nothing in the report points here directly';

interface Reason {
  text: string;
  group: SignalGroup;
  bearing: Bearing;
  /** What its signal adds to the method's log-odds. */
  gain: number;
}

/** Why a method is suspected: the most direct reasons first, and among those the one that adds most to its score. */
export function reasonsFor(
  method: IndexedMethod,
  chain: ChainStep[] | undefined,
  { readings, leads }: Measurement,
  gainOf: (reading: Reading) => number,
): string[] {
  // What changed since a good version says more than what changed lately.
  const told = readings.filter(({ group }) => group !== 'history' || !attachmentOf(leads.attachments, 'changes'));
  const reasons = told.flatMap((reading): Reason[] => {
    const { group, bearing = 'specific', reason } = reading;
    const gain = reason ? gainOf(reading) : 0;
    // What the report says of a method is told in any case. Anything else is a reason only if it raised the score.
    const text = bearing === 'direct' || gain >= 0 ? reason?.(method) : undefined;
    return text ? [{ text, group, bearing, gain }] : [];
  });
  if (
    chain &&
    chain.length > 2 &&
    !reasons.some(({ group, bearing }) => group === 'graph' || group === 'application' || bearing === 'direct')
  ) {
    const text = `reached from ${chain[0]!.name} through ${chain.at(-2)!.name}`;
    reasons.push({ text, group: 'graph', bearing: 'specific', gain: 0 });
  }
  // One edge is enough to say. The signals are listed so that an edge from the evidence comes before any other.
  const edge = reasons.find(({ group }) => group === 'graph');
  const kept = reasons.filter((reason) => reason.group !== 'graph' || reason === edge);
  kept.sort(
    (left, right) => BEARINGS.indexOf(left.bearing) - BEARINGS.indexOf(right.bearing) || right.gain - left.gain,
  );
  return kept.length > 0 ? kept.slice(0, MAX_REASONS).map(({ text }) => text) : [NO_REASON];
}
