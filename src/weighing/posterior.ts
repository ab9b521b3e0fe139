import type { Candidate, Inquiry, Investigation } from '../protocol/investigation';
import { bearsOnRanking, conclusionOf } from './conclusion';

/**
 * What each stage's word is worth from a fully trusted model, as the logarithm of the factor on a method's odds.
 * A later stage has seen more code, and is worth more. A confirmed conclusion lifts the last candidate over the first.
 */
const WORTH = { anyPick: 1.3, firstPick: 1.2, sureHypothesis: 9, anyHypothesis: -0.8, confirmed: 10, refuted: -3 };
/** What is left of a conclusion that points at no real line. */
const UNQUOTED_SHARE = 0.5;
/** What each other method on a chain gets of the blamed one's gain. */
const CHAIN_SHARE = 0.15;
/** Support acts on at least this prior, since retrieval says little about a method that it has missed. */
const LEAST_PRIOR = 0.002;
/** The chance that all the agents are wrong together. It keeps scores short of certainty, and the prior in play. */
const DOUBT = 0.15;

interface Tested {
  inquiry: Inquiry;
  blamed: string;
  /** From -1 for refuted to 1 for confirmed. */
  strength: number;
}

/** The methods that are not ruled out, best first, with their scores updated by what the agents said. */
export function posteriorScores(investigation: Investigation, consistency: number): Candidate[] {
  const { ruledOut, inquiries } = investigation;
  const known = [...investigation.candidates, ...investigation.discovered];
  const open = known.filter(({ id }) => !ruledOut.includes(id));
  const tested = inquiries
    .filter(bearsOnRanking)
    .flatMap(testedOf)
    .filter(({ blamed }) => !ruledOut.includes(blamed));
  const support = withConclusions(earlySupport(investigation), tested);
  const gains = new Map(open.map(({ id, score }) => [id, gainOf(score, (support.get(id) ?? 0) * consistency)]));
  const shares = chainShares(tested, gains);
  const changeOf = ({ id }: Candidate): number => (gains.get(id) ?? 0) + (shares.get(id) ?? 0);

  // The methods that are not listed keep their chance, so without agents and rulings no score changes.
  const totalBefore = Math.max(
    Number.EPSILON,
    1 - sumOf(known, ({ id, score }) => (ruledOut.includes(id) ? score : 0)),
  );
  const totalAfter = Math.max(Number.EPSILON, totalBefore + sumOf(open, changeOf));
  return open
    .map((candidate) => {
      const before = candidate.score / totalBefore;
      const after = (candidate.score + changeOf(candidate)) / totalAfter;
      return { ...candidate, score: Math.min(1, before + (1 - DOUBT) * (after - before)) };
    })
    .sort((a, b) => b.score - a.score);
}

function testedOf(inquiry: Inquiry): Tested[] {
  const conclusion = conclusionOf(inquiry);
  if (!conclusion) return [];
  const { blamed, belief, isQuoted } = conclusion;
  return [{ inquiry, blamed, strength: (2 * belief - 1) * (belief > 0.5 && !isQuoted ? UNQUOTED_SHARE : 1) }];
}

function gainOf(prior: number, support: number): number {
  return (support > 0 ? Math.max(prior, LEAST_PRIOR) : prior) * Math.expm1(support);
}

/**
 * What the filter and the hypotheses say of each method. A low hypothesis loses less than a pick gains, and a medium
 * one, which may only mean that the fault is near, gains little.
 */
function earlySupport({ picks, inquiries }: Investigation): Map<string, number> {
  const support = new Map<string, number>();
  picks?.methodIds.forEach((id, place) => {
    support.set(id, picks.competence * (WORTH.anyPick + WORTH.firstPick / (place + 1)));
  });
  for (const { origin, start, hypothesis, competence } of inquiries) {
    if (origin !== 'model' || hypothesis.confidence === undefined) continue;
    const worth = WORTH.anyHypothesis + WORTH.sureHypothesis * hypothesis.confidence ** 3;
    support.set(start.id, (support.get(start.id) ?? 0) + competence * worth);
  }
  return support;
}

/** As far as it is clear, a conclusion takes the place of the early support, and explains that of the others away. */
function withConclusions(early: ReadonlyMap<string, number>, tested: Tested[]): Map<string, number> {
  const explained = Math.max(0, ...tested.map(({ strength, inquiry }) => strength * inquiry.competence));
  const support = new Map([...early].map(([id, amount]) => [id, amount > 0 ? amount * (1 - explained) : amount]));
  for (const id of new Set(tested.map(({ blamed }) => blamed))) {
    // Conclusions about one method are not independent, so they are averaged, by the competence behind them.
    const own = tested.filter(({ blamed }) => blamed === id);
    const competence = Math.max(...own.map(({ inquiry }) => inquiry.competence));
    const weight = sumOf(own, ({ inquiry }) => inquiry.competence);
    const strength = sumOf(own, ({ inquiry, strength }) => inquiry.competence * strength) / (weight || 1);
    const before = (strength > 0 ? early : support).get(id) ?? 0;
    const worth = competence * (strength > 0 ? WORTH.confirmed : WORTH.refuted);
    support.set(id, before + Math.abs(strength) * ((strength > 0 ? Math.max(before, worth) : worth) - before));
  }
  return support;
}

function chainShares(tested: Tested[], gains: ReadonlyMap<string, number>): Map<string, number> {
  const shares = new Map<string, number>();
  for (const { inquiry, blamed, strength } of tested) {
    if (strength <= 0) continue;
    const share = CHAIN_SHARE * (gains.get(blamed) ?? 0);
    for (const { id } of inquiry.finding?.chain ?? []) {
      if (id !== blamed) shares.set(id, Math.max(shares.get(id) ?? 0, share));
    }
  }
  return shares;
}

function sumOf<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}
