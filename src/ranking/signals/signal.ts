import type { IndexedMethod } from '../../codebase/codebase';
import type { History } from '../../codebase/history/history';
import type { Anchors } from '../anchors';
import type { Clues } from '../clues';
import type { FirstPass } from '../first-pass';
import type { Neighbourhood } from '../neighbourhood';
import type { Sources } from '../sources';
import type { Feature } from './feature';

export const SIGNAL_GROUPS = [
  'text',
  'shape',
  'frames',
  'names',
  'messages',
  'source',
  'standing',
  'usage',
  'graph',
  'tests',
  'history',
  'application',
  'attachments',
] as const;
export type SignalGroup = (typeof SIGNAL_GROUPS)[number];

/**
 * How a signal's reason bears on a method. `direct`: the report itself points at it. `specific`: something in or next
 * to it fits the report. `general`: it holds for a whole file, or for any report.
 */
export const BEARINGS = ['direct', 'specific', 'general'] as const;
export type Bearing = (typeof BEARINGS)[number];

export interface Reading {
  /** The fitted scorer refers to these names. A new feature counts only after `npm run fit`. */
  features?: Record<string, Feature>;
  /**
   * For evidence that the training reports seldom or never have: what it adds to a place's log-odds, in both passes
   * and whatever has been fitted. 0.7 doubles the odds, and about 5 is the worth of the top frame of a bare trace.
   */
  logOdds?: Feature;
  /** What the signal found in a method, in a user's words. */
  reason?(method: IndexedMethod): string | undefined;
  /** The lines of a method that it points at, which are highlighted. */
  lines?(method: IndexedMethod): number[];
  /** Defaults to `specific`. */
  bearing?: Bearing;
}

/** What the second pass knows: the first one's result, and the graph and the source round its leaders. */
export interface Leads extends Clues {
  anchors: Anchors;
  firstPass: FirstPass;
  neighbourhood: Neighbourhood;
  sources: Sources;
  history?: History;
}

/** One kind of hint that a method is at fault. */
export interface Signal<Input extends Clues = Clues> {
  group: SignalGroup;
  read(input: Input): Reading;
}
