import type { Category, Hypothesis, Inquiry, Investigation, Role, Standing, Verdict } from '../protocol/investigation';
import { categoryOf, standingOf } from '../weighing/conclusion';

// A suspect has one number, its chance. What a model says of a hypothesis is put in words, so that the two do not vie.

const STANDING_WORDS: Record<Standing, string> = {
  untested: 'untested',
  running: 'being tested',
  stopped: 'untested, stopped',
  failed: 'untested, the agents failed',
  confirmed: 'confirmed',
  elsewhere: 'led to another method',
  undecided: 'undecided',
  refuted: 'refuted',
};

const CATEGORY_WORDS: Record<Category, string> = { high: 'likely', medium: 'possible', low: 'unlikely' };
const VERDICT_WORDS: Record<Category, string> = { high: 'agrees', medium: 'is unsure', low: 'disagrees' };

const ROLE_WORDS: Record<Role, string> = {
  cause: 'calls it the cause',
  also: 'says that it also needs changing',
  alternative: 'calls it an alternative',
  sound: 'calls it sound',
};

export function verdictWords({ role, score }: Verdict): string {
  return (role && ROLE_WORDS[role]) ?? VERDICT_WORDS[categoryOf(score)];
}

export function alsoNeedsChanging(hypothesis: Partial<Hypothesis> | undefined): boolean {
  return hypothesis?.standing === 'confirmed' && hypothesis.verdict?.role === 'also';
}

/** Until a test has said more, the model's first rating stands. */
export function hypothesisWords(hypothesis: Partial<Hypothesis>): string {
  const { category, standing = 'untested' } = hypothesis;
  if (alsoNeedsChanging(hypothesis)) return 'also needs changing';
  const words = STANDING_WORDS[standing] ?? standing;
  return standing === 'untested' && category ? `${CATEGORY_WORDS[category]}, ${words}` : words;
}

export function inquiryWords(inquiry: Inquiry, ruledOut: readonly string[]): string {
  const { origin, start, hypothesis, finding } = inquiry;
  const standing = standingOf(inquiry);
  const blamed = finding?.chain.find(({ id }) => id === finding.blamed) ?? start;
  if (standing === 'elsewhere') {
    const led = `led to ${blamed.name}${ruledOut.includes(blamed.id) ? ', which you ruled out' : ''}`;
    return origin === 'user' ? `not confirmed here, ${led}` : led;
  }
  if (standing !== 'running' && ruledOut.includes(start.id)) return 'ruled out by you';
  if (inquiry.mergedInto) return 'covered by another finding';
  if (origin === 'dig' && standing in DIG_WORDS) return DIG_WORDS[standing] ?? '';
  return hypothesisWords({ ...hypothesis, standing });
}

/** Digging claims nothing, so nothing is confirmed or refuted by it. */
const DIG_WORDS: Partial<Record<Standing, string>> = {
  running: 'digging',
  stopped: 'stopped',
  failed: 'failed',
  confirmed: 'found a fault',
  refuted: 'found no fault',
};

/** The user's hypotheses, also those that no test has begun on. */
export function ownHypotheses({ inquiries, requests = [], ruledOut }: Investigation): OwnHypothesis[] {
  const tested = inquiries.filter(({ origin }) => origin === 'user');
  return [
    ...tested.map((inquiry) => ({
      text: inquiry.hypothesis.text,
      words: inquiryWords(inquiry, ruledOut),
      notes: inquiry.notes ?? [],
    })),
    ...requests.flatMap(({ steering }) =>
      steering.kind === 'hypothesis' ? [{ text: steering.text, words: STANDING_WORDS.untested, notes: [] }] : [],
    ),
  ];
}

interface OwnHypothesis {
  text: string;
  words: string;
  notes: string[];
}
