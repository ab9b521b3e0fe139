import type { Category, Inquiry, Standing, Test } from '../protocol/investigation';

/** The lowest score of each category. */
export const CATEGORY_FLOORS: Record<Category, number> = { high: 0.7, medium: 0.4, low: 0 };

/** The observer counts for more, since it has no stake in the hypothesis. */
const OBSERVER_SHARE = 0.6;

export function categoryOf(score: number): Category {
  if (score >= CATEGORY_FLOORS.high) return 'high';
  return score >= CATEGORY_FLOORS.medium ? 'medium' : 'low';
}

/** Where testing has led. */
export interface Conclusion {
  blamed: string;
  /** The supervisor's and the observer's scores combined. */
  belief: number;
  /** A quoted line was found in the blamed method. */
  isQuoted: boolean;
}

export function conclusionOf({ start, hypothesis, finding }: Inquiry): Conclusion | undefined {
  const judged = hypothesis.verdict?.score ?? finding?.score;
  if (judged === undefined) return undefined;
  const claimed = finding?.score ?? hypothesis.confidence ?? judged;
  return {
    blamed: finding?.blamed ?? start.id,
    belief: claimed + OBSERVER_SHARE * (judged - claimed),
    isQuoted: (finding ?? hypothesis).suspectLines.length > 0,
  };
}

/** What the test of a hypothesis has shown. Scores from a test that did not reach its end settle nothing. */
export function standingOf(inquiry: Inquiry): Standing {
  const { status, start } = inquiry;
  if (status === 'running' || status === 'stopped' || status === 'failed') return status;
  const conclusion = conclusionOf(inquiry);
  if (!conclusion) return 'untested';
  const confirmed = conclusion.blamed === start.id ? 'confirmed' : 'elsewhere';
  return ({ high: confirmed, medium: 'undecided', low: 'refuted' } as const)[categoryOf(conclusion.belief)];
}

/**
 * Whether an inquiry bears on the ranking. One on the user's hypothesis does so only once it has found a fault: that
 * the user guessed the wrong fault in a method does not show that the method has none.
 */
export function bearsOnRanking(inquiry: Inquiry): boolean {
  return inquiry.origin !== 'user' || ['confirmed', 'elsewhere'].includes(standingOf(inquiry));
}

/** What the user asked for to get this inquiry. Undefined for one of the agents' own. */
export function testOf({ origin, start, hypothesis }: Inquiry): Test | undefined {
  if (origin === 'user') return { kind: 'hypothesis', text: hypothesis.text };
  return origin === 'dig' ? { kind: 'dig-deeper', methodId: start.id } : undefined;
}
