import { estimateTokens } from '../model/tokens';
import { LOW_TRUST, type Inquiry, type Stage } from '../protocol/investigation';
import { plainMethod } from '../protocol/method';
import type { BudgetLimits } from '../protocol/settings';
import { conclusionOf } from '../weighing/conclusion';
import { EVEN_ODDS, newInquiry, openHypothesis } from './inquiry';
import { JUDGEMENT_TOKENS } from './prompting/reply-fields';
import { mapLimits, type PipelineState, type Run } from './run';

/** The most that one hypothesis may take, unless the user has raised the ceilings. */
const CAP_PER_HYPOTHESIS: BudgetLimits = { calls: 12, promptTokens: 40_000, outputTokens: 2_800 };
/** The instructions of one judgement and a fair amount of code, without the report. */
const JUDGEMENT_PROMPT_TOKENS = 2_000;
const CONFIRMED_BELIEF = 0.85;
/** How many candidates are tested when there are no hypotheses, and how many hypotheses of a model with low trust. */
const FEW = 3;
/** A model whose verdicts hardly count is not worth a long wait. */
const CURSORY_CALLS = 4;
const MOST_FAILED_TESTS = 2;

/** Chooses the hypotheses to test next. An empty wave ends the run. */
export function planWave(state: PipelineState, run: Run): Pick<PipelineState, 'inquiries' | 'queue' | 'wave'> {
  const inquiries = state.inquiries.length === 0 && runs('investigate', run) ? standIns(state, run) : state.inquiries;
  const queue = state.queue ?? promising(inquiries, state, run);
  const waiting = inquiriesIn(queue, { inquiries });
  const goesOn = (runs('investigate', run) || runs('observe', run)) && (run.request ?? !isSettled(inquiries, waiting));
  const size = goesOn && !keepsFailing(inquiries, queue, run) ? waveSize(waiting.length, run) : 0;
  const wave = queue.slice(0, size);
  run.journal.beginTests(wave);
  return { inquiries: run.journal.current.inquiries, queue: queue.slice(size), wave };
}

export function inquiriesIn(ids: string[], { inquiries }: { inquiries: Inquiry[] }): Inquiry[] {
  return ids.flatMap((id) => inquiries.find((inquiry) => inquiry.id === id) ?? []);
}

/** What each supervisor of a wave may spend, once its observer's share is set aside. */
export function supervisorLimits({ wave, competence }: PipelineState, run: Run): BudgetLimits {
  const { limits, remaining } = run.budget;
  const forObserver = runs('observe', run) ? oneJudgement(run) : mapLimits(() => 0);
  const isCursory = competence.large < LOW_TRUST && !run.request;
  return mapLimits((resource) => {
    const fullCap = Math.max(CAP_PER_HYPOTHESIS[resource], limits[resource] / 5);
    const cap = isCursory && resource === 'calls' ? CURSORY_CALLS : fullCap;
    return Math.min(cap, remaining[resource] / wave.length - forObserver[resource]);
  });
}

/** The least that must be left for a supervisor or an observer to judge once. */
export function oneJudgement({ preamble }: Run): BudgetLimits {
  return { calls: 1, promptTokens: estimateTokens(preamble) + JUDGEMENT_PROMPT_TOKENS, outputTokens: JUDGEMENT_TOKENS };
}

export function runs(stage: Stage, { journal }: Run): boolean {
  return journal.stage(stage).status !== 'skipped';
}

function standIns({ shortlist, candidates, competence }: PipelineState, { journal }: Run): Inquiry[] {
  const starts = shortlist.slice(0, FEW).flatMap((id) => candidates.find((candidate) => candidate.id === id) ?? []);
  const inquiries = starts.map((start, place) =>
    newInquiry(place, {
      origin: 'ranking',
      competence: competence.large,
      start: plainMethod(start),
      hypothesis: openHypothesis(start),
    }),
  );
  journal.write({ inquiries });
  return inquiries;
}

function promising(inquiries: Inquiry[], { competence }: PipelineState, { models }: Run): string[] {
  const ids = inquiries
    .filter(({ hypothesis }) => hypothesis.category !== 'low')
    .sort((a, b) => (b.hypothesis.confidence ?? EVEN_ODDS) - (a.hypothesis.confidence ?? EVEN_ODDS))
    .map(({ id }) => id);
  return competence.large < LOW_TRUST ? ids.slice(0, Math.max(FEW, models.concurrency)) : ids;
}

/** One method is confirmed, and no high hypothesis that points elsewhere still waits. */
function isSettled(inquiries: Inquiry[], waiting: Inquiry[]): boolean {
  const confirmed = inquiries.filter((inquiry) => {
    const conclusion = conclusionOf(inquiry);
    return conclusion?.isQuoted && conclusion.belief >= CONFIRMED_BELIEF;
  });
  const blamed = new Set(confirmed.map((inquiry) => conclusionOf(inquiry)?.blamed));
  const explained = new Set(confirmed.flatMap(({ finding }) => finding?.chain.map(({ id }) => id) ?? []));
  const hasRival = waiting.some(({ start, hypothesis }) => hypothesis.category === 'high' && !explained.has(start.id));
  return blamed.size === 1 && !hasRival;
}

/** A server that has failed this often would only use the budget up on retries. */
function keepsFailing(inquiries: Inquiry[], queue: string[], run: Run): boolean {
  const testing = runs('investigate', run) ? 'investigate' : 'observe';
  if (run.journal.stage(testing).status !== 'failed') return false;
  const tried = inquiries.filter(({ id, hypothesis }) => hypothesis.category !== 'low' && !queue.includes(id));
  return tried.filter((inquiry) => !conclusionOf(inquiry)).length >= MOST_FAILED_TESTS;
}

/** As many as the server takes at a time, while the budget lets each of them explore. */
function waveSize(waiting: number, run: Run): number {
  const each = oneJudgement(run);
  const { remaining } = run.budget;
  const affordable = Math.min(...Object.values(mapLimits((resource) => remaining[resource] / each[resource])));
  const least = Number(runs('investigate', run)) + Number(runs('observe', run));
  if (waiting > 0 && affordable < least) {
    run.journal.warn(`The budget ended before every hypothesis was tested (${waiting} left). Raise it to test more.`);
    return 0;
  }
  const roomy = runs('investigate', run) ? least + 3 : least;
  return Math.min(waiting, run.models.concurrency, Math.max(1, Math.floor(affordable / roomy)));
}
