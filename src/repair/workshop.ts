import type { Budget } from '../model/budget';
import type { BriefingParts } from './briefing';
import type { Checker } from './check/checker';

/** What stays the same throughout one repair. */
export interface Workshop extends BriefingParts {
  budget: Budget;
  /** Absent without a check command. */
  checker?: Checker;
  signal?: AbortSignal;
}
