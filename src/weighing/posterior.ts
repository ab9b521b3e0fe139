import { attachmentOf, type Coverage } from '../protocol/attachments';
import type { Candidate, Inquiry, Investigation } from '../protocol/investigation';
import { bearsOnRanking, conclusionOf } from './conclusion';
import fittedWorth from './worth.json';

/**
 * What each stage's word is worth from a fully trusted model, as the logarithm of the factor on a method's odds.
 * `npm run fit:agents` writes the values.
 */
export interface Worth {
  /** For each unit of a screened method's lean. */
  lean: number;
  anyPick: number;
  firstPick: number;
  anyHypothesis: number;
  sureHypothesis: number;
  confirmed: number;
  refuted: number;
  /** What is left of a conclusion on a method that must change beside the cause. */
  alsoShare: number;
  /** What each other method on a chain gets of the blamed one's gain. */
  chainShare: number;
  /** Support acts on at least this prior, since retrieval says little about a method that it has missed. */
  leastPrior: number;
}

export const FITTED_WORTH: Worth = fittedWorth;

/** What is left of a conclusion that points at no real line. */
const UNQUOTED_SHARE = 0.5;
/** The chance that all the agents are wrong together. It keeps scores short of certainty, and the prior in play. */
const DOUBT = 0.15;

interface Tested {
  inquiry: Inquiry;
  blamed: string;
  /** From -1 for refuted to 1 for confirmed. */
  strength: number;
}

/** A method's chance without the agents, and how much their whole word would change it. */
interface Move {
  candidate: Candidate;
  before: number;
  change: number;
}

/** The methods that are not ruled out, best first, with their scores updated by what the agents said. */
export function posteriorScores(investigation: Investigation, consistency: number, worth = FITTED_WORTH): Candidate[] {
  const { ruledOut, inquiries } = investigation;
  const known = [...investigation.candidates, ...investigation.discovered];
  const open = known.filter(({ id }) => !ruledOut.includes(id));
  const tested = inquiries
    .filter(bearsOnRanking)
    .flatMap((inquiry) => testedOf(inquiry, worth))
    .filter(({ blamed }) => !ruledOut.includes(blamed));
  const support = withConclusions(earlySupport(investigation, worth), tested, worth);
  const isCleared = clearedBy(attachmentOf(investigation.attachments, 'coverage'));
  const gains = new Map(
    open.map((method) => [
      method.id,
      gainOf(method.score, (support.get(method.id) ?? 0) * consistency, isCleared(method) ? 0 : worth.leastPrior),
    ]),
  );
  const shares = chainShares(tested, gains, worth);
  const changeOf = ({ id }: Candidate): number => (gains.get(id) ?? 0) + (shares.get(id) ?? 0);

  // The methods that are not listed keep their chance, so without agents and rulings no score changes.
  const totalBefore = Math.max(
    Number.EPSILON,
    1 - sumOf(known, ({ id, score }) => (ruledOut.includes(id) ? score : 0)),
  );
  const totalAfter = Math.max(Number.EPSILON, totalBefore + sumOf(open, changeOf));
  const moves = open.map((candidate): Move => {
    const before = candidate.score / totalBefore;
    return { candidate, before, change: (candidate.score + changeOf(candidate)) / totalAfter - before };
  });
  const share = Math.min(1 - DOUBT, shareThatKeepsLeader(moves, (investigation.model?.competence ?? 1) * consistency));
  return moves
    .map(({ candidate, before, change }) => ({ ...candidate, score: Math.min(1, before + share * change) }))
    .sort((a, b) => b.score - a.score);
}

/**
 * A model that is right four times in ten must not displace a leader that is likelier than that. Its word is then
 * scaled down until no rival stands higher beside the leader than the model's trust does beside the leader's chance.
 */
function shareThatKeepsLeader(moves: Move[], trust: number): number {
  const [leader, ...rivals] = moves.toSorted((a, b) => b.before - a.before);
  if (!leader || leader.before <= trust) return 1;
  const shares = rivals.map(({ before, change }) => {
    // A rival that already stood that high may still close half of the distance.
    const ratio = Math.max(trust / leader.before, (1 + before / leader.before) / 2);
    const closing = change - ratio * leader.change;
    return closing > 0 ? (ratio * leader.before - before) / closing : 1;
  });
  return Math.min(1, ...shares);
}

function testedOf(inquiry: Inquiry, worth: Worth): Tested[] {
  const conclusion = conclusionOf(inquiry);
  if (!conclusion) return [];
  const { blamed, belief, isQuoted } = conclusion;
  const share = (isQuoted ? 1 : UNQUOTED_SHARE) * (inquiry.hypothesis.verdict?.role === 'also' ? worth.alsoShare : 1);
  return [{ inquiry, blamed, strength: (2 * belief - 1) * (belief > 0.5 ? share : 1) }];
}

function gainOf(prior: number, support: number, leastPrior: number): number {
  return (support > 0 ? Math.max(prior, leastPrior) : prior) * Math.expm1(support);
}

/** The low prior of code that did not run is knowledge, and no miss of retrieval's. */
function clearedBy(coverage: Coverage | undefined): (method: Candidate) => boolean {
  if (!coverage) return () => false;
  const reached = new Set(coverage.places.map(({ id }) => id));
  return ({ id, file, kind = 'method' }) =>
    kind === 'method' && !reached.has(id) && (coverage.measuredFiles?.includes(file) ?? true);
}

/** What the stages before the tests say of each method. A medium hypothesis may only mean that the fault is near. */
function earlySupport({ screening, picks, inquiries }: Investigation, worth: Worth): Map<string, number> {
  const support = new Map<string, number>();
  const add = (id: string, amount: number): void => void support.set(id, (support.get(id) ?? 0) + amount);
  screening?.leans.forEach(({ id, lean }) => add(id, screening.competence * worth.lean * lean));
  picks?.methodIds.forEach((id, place) => {
    add(id, picks.competence * (worth.anyPick + worth.firstPick / (place + 1)));
  });
  for (const { origin, start, hypothesis, competence } of inquiries) {
    if (origin !== 'model' || hypothesis.confidence === undefined) continue;
    add(start.id, competence * (worth.anyHypothesis + worth.sureHypothesis * hypothesis.confidence ** 3));
  }
  return support;
}

/** As far as it is clear, a conclusion takes the place of the early support, and explains that of the others away. */
function withConclusions(early: ReadonlyMap<string, number>, tested: Tested[], worth: Worth): Map<string, number> {
  const explained = Math.max(0, ...tested.map(({ strength, inquiry }) => strength * inquiry.competence));
  const support = new Map([...early].map(([id, amount]) => [id, amount > 0 ? amount * (1 - explained) : amount]));
  for (const id of new Set(tested.map(({ blamed }) => blamed))) {
    // Conclusions about one method are not independent, so they are averaged, by the competence behind them.
    const own = tested.filter(({ blamed }) => blamed === id);
    const competence = Math.max(...own.map(({ inquiry }) => inquiry.competence));
    const weight = sumOf(own, ({ inquiry }) => inquiry.competence);
    const strength = sumOf(own, ({ inquiry, strength }) => inquiry.competence * strength) / (weight || 1);
    const before = (strength > 0 ? early : support).get(id) ?? 0;
    const full = competence * (strength > 0 ? worth.confirmed : worth.refuted);
    support.set(id, before + Math.abs(strength) * ((strength > 0 ? Math.max(before, full) : full) - before));
  }
  return support;
}

function chainShares(tested: Tested[], gains: ReadonlyMap<string, number>, worth: Worth): Map<string, number> {
  const shares = new Map<string, number>();
  for (const { inquiry, blamed, strength } of tested) {
    if (strength <= 0) continue;
    const share = worth.chainShare * (gains.get(blamed) ?? 0);
    for (const { id } of inquiry.finding?.chain ?? []) {
      if (id !== blamed) shares.set(id, Math.max(shares.get(id) ?? 0, share));
    }
  }
  return shares;
}

function sumOf<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}
