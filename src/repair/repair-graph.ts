import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { BudgetExhausted } from '../model/budget';
import { ModelFault } from '../model/fault';
import type { CheckRun, RepairRound, Specialist } from '../protocol/repair';
import type { Failure } from '../running/results/printed-results';
import type { CheckResult } from './check/check-result';
import { compileErrorsIn } from './check/compare-checks';
import { differsInEssence } from './edits/apply-edits';
import { narrowedTo } from './edits/narrow';
import { establishFacts, type Facts } from './facts';
import { type Analysis, analyse, judge, MOST_SPECIALISTS, plan, type Situation, type Verdict } from './leader';
import type { Draft } from './scope';
import { mend, work } from './specialist';
import type { Workshop } from './workshop';

const MOST_ROUNDS = 3;
/** In one round. A compiler shows a file's type errors only once its syntax errors are gone. */
const MOST_MENDS = 3;
/** Two steps before the first round, and in each a plan, two for every specialist and mend, the facts and the verdict. */
const MOST_STEPS = 3 + MOST_ROUNDS * (3 + 2 * (MOST_SPECIALISTS + MOST_MENDS));

export interface Attempt {
  /** Its place among the rounds. */
  round: number;
  draft: Draft;
  facts: Facts;
}

const RepairState = Annotation.Root({
  baseline: Annotation<CheckResult | undefined>,
  analysis: Annotation<Analysis | undefined>,
  rounds: Annotation<RepairRound[]>,
  /** What the current round began with, to go back to. */
  start: Annotation<Situation>,
  draft: Annotation<Draft>,
  mendsLeft: Annotation<number>,
  /** If the latest edit was only to make the code compile: the draft that it began with, and that one's errors. */
  mended: Annotation<{ draft: Draft; errors: Failure[] } | undefined>,
  /** Every draft that a team has handed in; the last is the current round's once its team is done. */
  tried: Annotation<Attempt[]>,
  accepted: Annotation<boolean>,
  /** Why no further round can be planned. */
  deadEnd: Annotation<string | undefined>,
});
export type RepairState = typeof RepairState.State;
type Update = Partial<RepairState>;

/** Runs the leader and its teams, and yields the whole state after each step. */
export async function* runRepairGraph(workshop: Workshop): AsyncGenerator<RepairState> {
  const graph = new StateGraph(RepairState)
    .addNode('checkOriginal', () => checkOriginal(workshop))
    .addNode('analyse', async ({ start }) => ({ analysis: await analyse(workshop, start) }))
    .addNode('plan', (state) => planRound(workshop, state))
    .addNode('assign', (state) => changeSpecialist(state, 'waiting', { status: 'working' }))
    .addNode('work', (state) => letSpecialistWork(workshop, state))
    .addNode('validate', (state) => validate(workshop, state))
    .addNode('mend', (state) => mendDraft(workshop, state))
    .addNode('judge', (state) => judgeRound(workshop, state))
    .addEdge(START, 'checkOriginal')
    .addEdge('checkOriginal', 'analyse')
    .addEdge('analyse', 'plan')
    .addConditionalEdges('plan', ({ deadEnd }) => (deadEnd ? END : 'assign'), ['assign', END])
    .addEdge('assign', 'work')
    .addConditionalEdges('work', (state) => (isWaiting(state) ? 'assign' : 'validate'), ['assign', 'validate'])
    .addConditionalEdges('validate', (state) => (needsMending(state) ? 'mend' : 'judge'), ['mend', 'judge'])
    .addEdge('mend', 'validate')
    .addConditionalEdges('judge', (state) => (state.accepted || state.rounds.length >= MOST_ROUNDS ? END : 'plan'), [
      'plan',
      END,
    ])
    .compile();
  const { original } = workshop.scope;
  const first = { rounds: [], tried: [], accepted: false, draft: original, start: { draft: original } };
  // The steps watch the signal themselves. LangGraph would return at once and leave a check command running.
  yield* await graph.stream(first, { streamMode: 'values', recursionLimit: MOST_STEPS });
}

async function checkOriginal({ checker, scope }: Workshop): Promise<Update> {
  const baseline = await checker?.run(scope.original);
  const isMending = baseline && compileErrorsIn(scope.original, baseline).length > 0;
  return { baseline, start: { ...situationOf(scope.original, baseline?.run), isMending } };
}

async function planRound(workshop: Workshop, { start, analysis, rounds, baseline }: RepairState): Promise<Update> {
  const round = await plan(workshop, start, analysis!, rounds);
  if (!round) return { deadEnd: 'The leader found no new strategy.' };
  const { draft, isMending } = start;
  const mended = isMending ? { draft, errors: compileErrorsIn(draft, baseline!) } : undefined;
  return { rounds: [...rounds, round], draft, mended, mendsLeft: MOST_MENDS };
}

async function letSpecialistWork(workshop: Workshop, state: RepairState): Promise<Update> {
  const { team } = state.rounds.at(-1)!;
  const specialist = team.find(({ status }) => status === 'working')!;
  const situation = state.draft === state.start.draft ? state.start : { draft: state.draft };
  try {
    const { draft, report, problem } = await work(
      workshop,
      situation,
      specialist,
      team.filter(({ status }) => status === 'done'),
    );
    const outcome = problem ? `${report}\nThe edit was not applied. ${problem}`.trim() : report || 'Edited the code.';
    return { draft, ...changeSpecialist(state, 'working', { status: problem ? 'failed' : 'done', report: outcome }) };
  } catch (error) {
    // What the others did may still be a fix, so the round goes on to its facts.
    if (!isSetback(error)) throw error;
    return changeSpecialist(state, 'working', { status: 'failed', report: error.message });
  }
}

async function validate(workshop: Workshop, state: RepairState): Promise<Update> {
  const attempt = (await narrowedAttempt(workshop, state)) ?? (await attemptWith(state.draft, workshop, state));
  const { draft, facts } = attempt;
  return { draft, tried: [...state.tried, attempt], ...changeRound(state, { check: facts.check }) };
}

/** Small models rewrite sound code while they correct a slip. If the changes at the errors will do, the rest is dropped. */
async function narrowedAttempt(workshop: Workshop, state: RepairState): Promise<Attempt | undefined> {
  if (!state.mended) return undefined;
  const draft = narrowedTo(state.mended.errors, state.mended.draft, state.draft);
  if (![state.draft, state.mended.draft].every((other) => differsInEssence(draft, other, workshop.scope)))
    return undefined;
  const attempt = await attemptWith(draft, workshop, state);
  return attempt.facts.status === 'failed' ? undefined : attempt;
}

async function attemptWith(draft: Draft, workshop: Workshop, state: RepairState): Promise<Attempt> {
  const { tried, baseline, rounds } = state;
  const earlier = tried.find((attempt) => !differsInEssence(attempt.draft, draft, workshop.scope));
  return {
    round: rounds.length - 1,
    draft,
    facts: earlier?.facts ?? (await establishFacts(workshop, draft, baseline)),
  };
}

function needsMending({ tried, mendsLeft }: RepairState): boolean {
  return mendsLeft > 0 && Boolean(tried.at(-1)!.facts.compileErrors?.length);
}

/** A slip that the compiler points at is no reason to drop a strategy. */
async function mendDraft(workshop: Workshop, { draft, tried, mendsLeft }: RepairState): Promise<Update> {
  try {
    const { check, compileErrors: errors = [] } = tried.at(-1)!.facts;
    const edit = await mend(workshop, situationOf(draft, check));
    return { draft: edit.draft, mended: { draft, errors }, mendsLeft: edit.draft === draft ? 0 : mendsLeft - 1 };
  } catch (error) {
    if (!isSetback(error)) throw error;
    return { mended: undefined, mendsLeft: 0 };
  }
}

async function judgeRound(workshop: Workshop, state: RepairState): Promise<Update> {
  const { draft, facts } = state.tried.at(-1)!;
  const situation = situationOf(draft, facts.check);
  // No opinion can save a draft that fails the facts, so none is asked for.
  const { decision, reasoning }: Verdict =
    facts.status === 'failed'
      ? { decision: facts.isProgress ? 'improve' : 'discard', reasoning: facts.summary }
      : await judge(workshop, situation, state.rounds.at(-1)!, facts);
  const accepted = decision === 'accept';
  return {
    accepted,
    // What the compiler's errors alone did not lead to may be in the report.
    start: decision === 'improve' ? situation : { ...state.start, isMending: false },
    ...changeRound(state, { verdict: { accepted, reasoning } }),
  };
}

function isSetback(error: unknown): error is ModelFault | BudgetExhausted {
  return error instanceof ModelFault || error instanceof BudgetExhausted;
}

function situationOf(draft: Draft, check: CheckRun | undefined): Situation {
  return { draft, checkOutput: check?.passed ? undefined : check?.output };
}

function isWaiting({ rounds }: RepairState): boolean {
  return rounds.at(-1)!.team.some(({ status }) => status === 'waiting');
}

function changeRound({ rounds }: RepairState, change: Partial<RepairRound>): Update {
  return { rounds: rounds.with(-1, { ...rounds.at(-1)!, ...change }) };
}

/** Changes the first specialist of the current round that has the given status. */
function changeSpecialist(state: RepairState, status: Specialist['status'], change: Partial<Specialist>): Update {
  const { team } = state.rounds.at(-1)!;
  const index = team.findIndex((specialist) => specialist.status === status);
  return changeRound(state, { team: team.with(index, { ...team[index]!, ...change }) });
}
