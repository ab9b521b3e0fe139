import type { Claim, Inquiry } from '../protocol/investigation';
import type { Method } from '../protocol/method';

/** Where a test starts from when no model has rated its hypothesis. It is never stored or shown. */
export const EVEN_ODDS = 0.5;

export function newInquiry(earlierInquiries: number, parts: Omit<Inquiry, 'id'>): Inquiry {
  return { id: `inquiry-${earlierInquiries + 1}`, ...parts };
}

/** A hypothesis that no model has rated. */
export function openHypothesis(start: Method, text?: string): Claim {
  return { text: text ?? `The fault is in ${start.name} or in code that it reaches.`, suspectLines: [] };
}
