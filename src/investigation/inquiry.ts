import type { Category, Hypothesis, Inquiry } from '../protocol/investigation';
import type { Method } from '../protocol/method';

/** The lowest score of each category. */
export const CATEGORY_FLOORS: Record<Category, number> = { high: 0.7, medium: 0.4, low: 0 };

/** The observer counts for more, since it has no stake in the hypothesis. */
const OBSERVER_SHARE = 0.6;

export function categoryOf(score: number): Category {
  if (score >= CATEGORY_FLOORS.high) return 'high';
  return score >= CATEGORY_FLOORS.medium ? 'medium' : 'low';
}

export function newInquiry(earlierInquiries: number, parts: Omit<Inquiry, 'id'>): Inquiry {
  return { id: `inquiry-${earlierInquiries + 1}`, ...parts };
}

/** A hypothesis that no model has scored. */
export function openHypothesis(start: Method, text?: string): Hypothesis {
  return {
    text: text ?? `The fault is in ${start.name} or in code that it reaches.`,
    category: 'medium',
    confidence: 0.5,
    suspectLines: [],
  };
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
  const claimed = finding?.score ?? hypothesis.confidence;
  if (!finding && !hypothesis.verdict) return undefined;
  return {
    blamed: finding?.blamed ?? start.id,
    belief: claimed + OBSERVER_SHARE * ((hypothesis.verdict?.score ?? claimed) - claimed),
    isQuoted: (finding ?? hypothesis).suspectLines.length > 0,
  };
}
