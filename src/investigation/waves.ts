import type { Inquiry, Investigation } from '../protocol/investigation';
import { plainMethod } from '../protocol/method';
import type { BudgetLimits } from '../protocol/settings';
import { CATEGORY_FLOORS, conclusionOf } from '../weighing/conclusion';
import { findingsThatStand } from '../weighing/standing-findings';
import { EVEN_ODDS, newInquiry, openHypothesis } from './inquiry';
import { mapLimits, oneJudgement, type PipelineState, type Run, runs, withoutReserve } from './run';

/** The most that one hypothesis may take, unless the user has raised the ceilings. */
const CAP_PER_HYPOTHESIS: BudgetLimits = { calls: 14, promptTokens: 45_000, outputTokens: 3_200 };
const CONFIRMED_BELIEF = 0.85;
/** How many candidates are tested when there are no hypotheses. */
const STAND_INS = 3;
const MOST_FAILED_TESTS = 2;
/** The observer compares the findings on at most so many methods at once. */
const MOST_RIVALS = 5;
/** What one of them takes of the context at the least: its argument, some code and the verdict. */
const RIVAL_TOKENS = 600;
/** What is set aside for the comparison, in single judgements' tokens. */
const COMPARISON_SIZE = 2.5;

/** Chooses the hypotheses to test next, or else the findings to compare, or else ends the run. */
export function planWave(state: PipelineState, run: Run): PipelineState {
  const { journal } = run;
  journal.beginTests([]);
  if (journal.current.inquiries.length === 0 && runs('investigate', run)) addStandIns(run);
  const waiting = withoutMerged(inquiriesIn(state.queue ?? promising(journal.current), journal.current), run);
  const toTest = runs('investigate', run) && !keepsFailing(run) ? worthTesting(waiting, run) : [];
  const tests = toTest.slice(0, waveSize(toTest.length, run));
  const wave = tests.length > 0 ? tests : toCompare(waiting, state.observed, run);
  const ids = wave.map(({ id }) => id);
  journal.beginTests(ids);
  return {
    queue: waiting.map(({ id }) => id).filter((id) => !ids.includes(id)),
    wave: ids,
    next: tests.length > 0 ? 'investigate' : wave.length > 0 ? 'observe' : 'rank',
    observed: tests.length > 0 ? state.observed : [...state.observed, ...ids],
  };
}

export function inquiriesIn(ids: string[], { inquiries }: Investigation): Inquiry[] {
  return ids.flatMap((id) => inquiries.find((inquiry) => inquiry.id === id) ?? []);
}

export function blamedBy({ start, finding }: Inquiry): string {
  return finding?.blamed ?? start.id;
}

/** What each supervisor of a wave may spend, once the observer's share is set aside. */
export function supervisorLimits(waveLength: number, run: Run): BudgetLimits {
  const [{ limits }, forTests] = [run.budget, leftForTests(run)];
  return mapLimits((resource) =>
    Math.min(Math.max(CAP_PER_HYPOTHESIS[resource], limits[resource] / 5), forTests[resource] / waveLength),
  );
}

function leftForTests(run: Run): BudgetLimits {
  const { remaining } = run.budget;
  return runs('observe', run) ? withoutReserve(remaining, oneComparison(run)) : remaining;
}

function oneComparison(run: Run): BudgetLimits {
  const each = oneJudgement(run);
  return mapLimits((resource) => each[resource] * (resource === 'calls' ? 1 : COMPARISON_SIZE));
}

function affordsComparison(run: Run): boolean {
  return Object.values(withoutReserve(oneComparison(run), run.budget.remaining)).every((lack) => lack === 0);
}

function addStandIns({ journal }: Run): void {
  const { shortlist, candidates } = journal.current;
  const starts = shortlist.slice(0, STAND_INS).flatMap((id) => candidates.find((method) => method.id === id) ?? []);
  const inquiries = starts.map((start, place) =>
    newInquiry(place, {
      origin: 'ranking',
      competence: 0,
      start: plainMethod(start),
      hypothesis: openHypothesis(start),
    }),
  );
  journal.write({ inquiries });
}

/** With a question for the user, the hypotheses are guesses, and only the best is worth a test. */
function promising({ inquiries, question }: Investigation): string[] {
  return inquiries
    .filter(({ hypothesis }) => hypothesis.category !== 'low')
    .sort((a, b) => (b.hypothesis.confidence ?? EVEN_ODDS) - (a.hypothesis.confidence ?? EVEN_ODDS))
    .slice(0, question ? 1 : undefined)
    .map(({ id }) => id);
}

/** A finding covers a hypothesis on the method that it blames, and one that only suspected the way there. */
function withoutMerged(waiting: Inquiry[], { journal, request }: Run): Inquiry[] {
  if (request) return waiting;
  const standing = findingsThatStand(journal.current);
  return waiting.filter((inquiry) => {
    const { start, hypothesis } = inquiry;
    const cover = standing.find(({ finding }) =>
      hypothesis.category === 'high' ? finding.blamed === start.id : finding.chain.some(({ id }) => id === start.id),
    );
    if (cover) journal.writeInquiry({ ...inquiry, mergedInto: cover.id });
    return !cover;
  });
}

/** Once the run is settled, a high rival needs a test of its own only if the observer cannot judge it as it is. */
function worthTesting(waiting: Inquiry[], run: Run): Inquiry[] {
  if (run.request || !isSettled(run.journal.current)) return waiting;
  const rivals = waiting.filter(({ hypothesis }) => hypothesis.category === 'high');
  return runs('observe', run) ? rivals.filter((rival) => !isReadyToCompare(rival)) : rivals;
}

function isReadyToCompare({ hypothesis }: Inquiry): boolean {
  return hypothesis.category === 'high' && hypothesis.suspectLines.length > 0;
}

/** A finding is confirmed with a real quote, or two tests blame the same method. */
function isSettled(investigation: Investigation): boolean {
  const standing = findingsThatStand(investigation);
  const pathsAgree = new Set(standing.map(blamedBy)).size < standing.length;
  const isConfirmed = (inquiry: Inquiry): boolean => {
    const { isQuoted = false, belief = 0 } = conclusionOf(inquiry) ?? {};
    return isQuoted && belief >= CONFIRMED_BELIEF;
  };
  return pathsAgree || standing.some(isConfirmed);
}

/** What has survived, the most convincing first, if any of it is new to the observer. Nothing rejected is verified. */
function toCompare(waiting: Inquiry[], observed: string[], run: Run): Inquiry[] {
  const { inquiries, ruledOut } = run.journal.current;
  if (!runs('observe', run) || hasObserverFailed(run)) return [];
  if (observed.length > 0 && !affordsComparison(run)) return [];
  const survivors = inquiries.filter((inquiry) => {
    const { status, finding, hypothesis } = inquiry;
    const isOpen = status === 'finished' && !ruledOut.includes(blamedBy(inquiry));
    return isOpen && (hypothesis.verdict?.score ?? finding?.score ?? 0) >= CATEGORY_FLOORS.medium;
  });
  const wasTested = runs('investigate', run) && run.journal.stage('investigate').status !== 'failed';
  const untested = waiting.filter((inquiry) =>
    wasTested ? isReadyToCompare(inquiry) : inquiry.origin === 'model' && observed.length === 0,
  );
  const isNew = ({ id }: Inquiry): boolean =>
    (run.request ? id === run.request.inquiryId : true) && !observed.includes(id);
  const scoreOf = (inquiry: Inquiry): number =>
    (conclusionOf(inquiry)?.belief ?? inquiry.hypothesis.confidence ?? 0) +
    Number(run.request && isNew(inquiry) ? 1 : 0);
  const ordered = [...survivors, ...untested].sort((a, b) => scoreOf(b) - scoreOf(a));
  const places = [...new Set(ordered.map(blamedBy))].slice(0, mostRivals(run));
  const rivals = ordered.filter((inquiry) => places.includes(blamedBy(inquiry)));
  return rivals.some(isNew) ? rivals : [];
}

function mostRivals(run: Run): number {
  const spare = run.models.large.contextTokens - oneJudgement(run).promptTokens;
  return Math.max(1, Math.min(MOST_RIVALS, 1 + Math.floor(spare / RIVAL_TOKENS)));
}

function hasObserverFailed({ journal, request }: Run): boolean {
  return !request && journal.stage('observe').status === 'failed';
}

/** A server that has failed this often would only use the budget up on retries. */
function keepsFailing(run: Run): boolean {
  const { journal, request } = run;
  const failed = journal.current.inquiries.filter(({ status, finding }) => status === 'failed' && !finding);
  return hasObserverFailed(run) || (!request && failed.length >= MOST_FAILED_TESTS);
}

/** As many as the server takes at a time, while the budget lets each of them explore. */
function waveSize(waiting: number, run: Run): number {
  const [each, left] = [oneJudgement(run), leftForTests(run)];
  const affordable = Math.min(...Object.values(mapLimits((resource) => left[resource] / each[resource])));
  if (waiting > 0 && affordable < 1) {
    run.journal.warn('The budget ended before every hypothesis was tested. Raise it to test more.');
    return 0;
  }
  return Math.min(waiting, run.models.concurrency, Math.max(1, Math.floor(affordable / 4)));
}
