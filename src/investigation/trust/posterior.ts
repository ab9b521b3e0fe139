import type { Candidate, Inquiry, Investigation } from '../../protocol/investigation';
import { type Conclusion, conclusionOf } from '../inquiry';

/**
 * What each stage's word is worth from a fully trusted model, as the logarithm of the factor on a method's odds.
 * A later stage has seen more code, and is worth more. Together they can lift the last candidate over the first.
 */
const WORTH = { anyPick: 1.3, firstPick: 1.2, hypothesis: 5, conclusion: 10 };
/** A hypothesis with this score changes nothing. The low ones lose less than a pick gains. */
const NEUTRAL_HYPOTHESIS = 0.25;
/** What is left of a conclusion that points at no real line. */
const UNQUOTED_SHARE = 0.5;
/** What each other method on a chain gets of the blamed one's gain. */
const CHAIN_SHARE = 0.15;
/** Support acts on at least this prior, since retrieval says little about a method that it has missed. */
const LEAST_PRIOR = 0.002;

type Tested = Conclusion & { inquiry: Inquiry };

/** The methods that are not ruled out, best first, with their scores updated by what the agents said. */
export function posteriorScores(investigation: Investigation, consistency: number): Candidate[] {
  const { ruledOut, inquiries } = investigation;
  const known = [...investigation.candidates, ...investigation.discovered];
  const tested = inquiries.flatMap((inquiry) => {
    const conclusion = conclusionOf(inquiry);
    return conclusion && !ruledOut.includes(conclusion.blamed) ? [{ ...conclusion, inquiry }] : [];
  });
  const support = withConclusions(earlySupport(investigation), tested);
  const gains = new Map(known.map(({ id, score }) => [id, gainOf(score, (support.get(id) ?? 0) * consistency)]));
  const shares = chainShares(tested, gains);

  const open = known.filter(({ id }) => !ruledOut.includes(id));
  const weighted = open.map((candidate) => ({
    ...candidate,
    score: candidate.score + (gains.get(candidate.id) ?? 0) + (shares.get(candidate.id) ?? 0),
  }));
  // The chance of all methods that are not listed stays as it was, so without agents no score changes.
  const whole = Math.max(1, sumOfScores(known));
  const scale = whole / (whole + (sumOfScores(weighted) - sumOfScores(known)) || 1);
  return weighted
    .sort((a, b) => b.score - a.score)
    .map((candidate) => ({ ...candidate, score: Math.min(1, candidate.score * scale) }));
}

function sumOfScores(candidates: Candidate[]): number {
  return candidates.reduce((sum, { score }) => sum + score, 0);
}

function gainOf(prior: number, support: number): number {
  return (support > 0 ? Math.max(prior, LEAST_PRIOR) : prior) * Math.expm1(support);
}

/** What the filter and the hypotheses say of each method. */
function earlySupport({ picks, inquiries }: Investigation): Map<string, number> {
  const support = new Map<string, number>();
  picks?.methodIds.forEach((id, place) => {
    support.set(id, picks.competence * (WORTH.anyPick + WORTH.firstPick / (place + 1)));
  });
  for (const { origin, start, hypothesis, competence } of inquiries) {
    if (origin !== 'model') continue;
    add(support, start.id, competence * WORTH.hypothesis * (hypothesis.confidence - NEUTRAL_HYPOTHESIS));
  }
  return support;
}

function withConclusions(early: ReadonlyMap<string, number>, tested: Tested[]): Map<string, number> {
  const support = new Map(early);
  // A hunch that led to another method was a hunch about that method, which takes its support over.
  for (const { inquiry, blamed, belief } of tested) {
    if (blamed === inquiry.start.id || belief <= 0.5) continue;
    const moved = Math.max(0, early.get(inquiry.start.id) ?? 0) * (2 * belief - 1);
    support.set(blamed, Math.max(support.get(blamed) ?? 0, moved));
    const isBlamedItself = tested.some((other) => other.blamed === inquiry.start.id && other.belief > 0.5);
    if (!isBlamedItself) support.set(inquiry.start.id, (early.get(inquiry.start.id) ?? 0) - moved);
  }
  // One model's conclusions about one method are not independent, so they are averaged.
  for (const { inquiry, blamed, belief, isQuoted } of tested) {
    const worth = WORTH.conclusion * (belief - 0.5) * (belief > 0.5 && !isQuoted ? UNQUOTED_SHARE : 1);
    add(support, blamed, (inquiry.competence * worth) / tested.filter((other) => other.blamed === blamed).length);
  }
  return support;
}

function chainShares(tested: Tested[], gains: ReadonlyMap<string, number>): Map<string, number> {
  const shares = new Map<string, number>();
  for (const { inquiry, blamed, belief } of tested) {
    if (belief <= 0.5) continue;
    const share = CHAIN_SHARE * (gains.get(blamed) ?? 0);
    for (const { id } of inquiry.finding?.chain ?? []) {
      if (id !== blamed) shares.set(id, Math.max(shares.get(id) ?? 0, share));
    }
  }
  return shares;
}

function add(totals: Map<string, number>, id: string, amount: number): void {
  totals.set(id, (totals.get(id) ?? 0) + amount);
}
