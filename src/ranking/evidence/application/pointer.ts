import type { IndexedMethod } from '../../../codebase/codebase';
import type { Site } from '../../../frameworks/names';
import type { PartSummary } from '../../../protocol/evidence';

/** A place that the report points to through one of the application's own names. */
export interface Pointer extends Site<IndexedMethod> {
  kind: PartSummary['kind'];
  /** As the report has it. */
  text: string;
  reason: string;
  /** What it adds to the place's log-odds. */
  weight: number;
  /** The report quotes or names the SQL that this place runs. */
  isRun?: true;
}

/** The weight from which a pointer is shown as understood, and may start a chain. */
export const SURE_WEIGHT = 1.5;

const LONGEST_TEXT = 80;

/** Places that fit a name equally well share its weight. */
export function pointersTo(
  sites: readonly Site<IndexedMethod>[],
  { weight, ...rest }: Omit<Pointer, 'place' | 'line'>,
): Pointer[] {
  const shared = weight - 0.7 * Math.log(new Set(sites.map(({ place }) => place)).size);
  return shared > 0 ? sites.map(({ place, line }) => ({ ...rest, place, line, weight: shared })) : [];
}

export function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
