import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { Budget, BudgetExhausted, overrideLimits } from '../model/budget';
import { throwIfCancelled } from '../model/fault';
import { messageOf } from '../protocol/errors';
import { type Investigation, LOW_TRUST, MODEL_STAGES, type Stage, STAGE_WORDS } from '../protocol/investigation';
import { DEFAULT_BUDGETS } from '../protocol/settings';
import { spectrumOf } from '../ranking/failing-test/spectrum';
import { filter } from './agents/filter';
import { hypothesize } from './agents/hypothesize';
import { investigate } from './agents/investigate';
import { observe } from './agents/observe';
import { restructure } from './agents/restructure';
import { retrieve } from './agents/retrieve';
import { preambleFor } from './prompting/preamble';
import type { Agent, Assignment, PipelineState, Run, StageResult } from './run';
import { LeadFinder } from './tools/find-leads';
import { CodeReader } from './tools/get-code-segment';
import { competenceOf } from './trust/competence';
import { planWave, runs } from './waves';

type Update = Partial<PipelineState>;

const State = Annotation.Root({
  candidates: Annotation<PipelineState['candidates']>,
  fileOrder: Annotation<PipelineState['fileOrder']>,
  rewrite: Annotation<PipelineState['rewrite']>,
  picks: Annotation<PipelineState['picks']>,
  shortlist: Annotation<PipelineState['shortlist']>,
  inquiries: Annotation<PipelineState['inquiries']>,
  competence: Annotation<PipelineState['competence']>,
  queue: Annotation<PipelineState['queue']>,
  wave: Annotation<PipelineState['wave']>,
});

/** Ten waves of three nodes and the stages before them stay well below this. */
const MOST_STEPS = 100;
/** The report takes no more than this part of the context, nor than an average call has of the budget. */
const REPORT_SHARE = 1 / 6;
const LEAST_CALLS_AVERAGED = 14;

/** Runs the agents to the end, or until the user stops them. */
export async function runPipeline(assignment: Assignment): Promise<Investigation> {
  const run = prepare(assignment);
  const { journal, request } = run;
  const { candidates, fileOrder, shortlist, inquiries } = journal.current;
  const node = (stage: Stage, agent: Agent) => (state: PipelineState) => runStage(stage, agent, state, run);

  const graph = new StateGraph(State)
    .addNode('score', () => scoreModels(run))
    .addNode('restructure', node('restructure', restructure))
    .addNode('retrieve', node('retrieve', retrieve))
    .addNode('filter', node('filter', filter))
    .addNode('hypothesize', node('hypothesize', hypothesize))
    .addNode('plan', (state) => planWave(state, run))
    .addNode('investigate', node('investigate', investigate))
    .addNode('observe', node('observe', observe))
    .addNode('rank', () => finish(run))
    .addEdge(START, 'score')
    .addConditionalEdges('score', () => (request ? 'plan' : 'restructure'), ['plan', 'restructure'])
    .addEdge('restructure', 'retrieve')
    .addEdge('retrieve', 'filter')
    .addEdge('filter', 'hypothesize')
    .addEdge('hypothesize', 'plan')
    .addConditionalEdges('plan', ({ wave }) => (wave.length > 0 ? 'investigate' : 'rank'), ['investigate', 'rank'])
    .addEdge('investigate', 'observe')
    .addEdge('observe', 'plan')
    .addEdge('rank', END)
    .compile();

  try {
    const queue = request && [request.inquiryId];
    await graph.invoke(
      { candidates, fileOrder, shortlist, inquiries, queue, wave: [] },
      { recursionLimit: MOST_STEPS },
    );
  } catch (error) {
    if (!run.context.signal?.aborted) throw error;
    finish(run, 'stopped');
  }
  return journal.current;
}

function prepare(assignment: Assignment): Run {
  const { context, models, journal, report, ranking } = assignment;
  const budget = new Budget(
    overrideLimits(DEFAULT_BUDGETS[context.settings.effort ?? 'thorough'], context.settings.budget),
  );
  journal.meter(budget);

  const contextTokens = Math.min(models.small.contextTokens, models.large.contextTokens);
  const averageCall = budget.limits.promptTokens / Math.max(budget.limits.calls, LEAST_CALLS_AVERAGED);
  const reportRoom = Math.min(contextTokens * REPORT_SHARE, Math.max(averageCall, 300));
  const preamble = preambleFor(assignment, reportRoom);
  if (preamble.linesLeftOut > 0) {
    journal.warn(
      `The report was shortened for the model by ${preamble.linesLeftOut} lines, to fit its context and budget. The ranking read all of it.`,
    );
  }

  const spectrum = spectrumOf(journal.current.attachments, context.codebase);
  const code = new CodeReader(context.codebase, report.text, ranking.evidence, spectrum);
  const places = new Map(journal.current.candidates.map(({ id }, place) => [id, place]));
  const leads = new LeadFinder(
    context.codebase,
    journal.current.settings.includeTests,
    ({ id, name, outline }) => {
      const place = places.get(id);
      const byRanking = place === undefined ? 0 : 5 + 10 / (place + 1);
      return byRanking + code.relevanceOf(name) / 4 + Math.log1p(outline.branches) - Number(outline.isTrivial);
    },
    spectrum,
  );
  return { ...assignment, budget, preamble: preamble.text, code, leads };
}

/** Scores each model that has work to do. It shows as the start of the first stage. */
async function scoreModels(run: Run): Promise<Update> {
  const { models, journal } = run;
  const stages = MODEL_STAGES.filter((stage) => journal.stage(stage).status === 'pending');
  const [first = 'investigate'] = stages;
  const isSmall = (stage: Stage): boolean => stage === 'restructure' || stage === 'filter';
  const main = stages.every(isSmall) ? models.small : models.large;
  const large = await competenceOf(main, first, run);
  const hasSecondModel = stages.some(isSmall) && models.small.fingerprint !== main.fingerprint;
  const small = hasSecondModel ? await competenceOf(models.small, first, run) : large;
  const { name, milliseconds } = journal.stage(first);
  journal.writeStage(
    { name, status: 'pending', milliseconds },
    { model: { name: main.name, competence: large, trust: large } },
  );
  return { competence: { small, large } };
}

/** A failure costs only its own stage, which says why it fell back. */
async function runStage(name: Stage, agent: Agent, state: PipelineState, run: Run): Promise<Update> {
  const { journal, context } = run;
  throwIfCancelled(context.signal);
  if (!runs(name, run)) return {};
  const before = journal.stage(name);
  const startedAt = performance.now();
  journal.writeStage({ name, status: 'running', milliseconds: before.milliseconds });
  const { findings = {}, fault, wasIdle } = await agent(state, run).catch((fault: unknown): StageResult => ({ fault }));
  const milliseconds = before.milliseconds + Math.round(performance.now() - startedAt);

  if (fault === undefined) {
    // A stage that runs once for each wave keeps an earlier failure in view.
    const earlier = wasIdle || before.status === 'failed' ? before : { name, status: 'done' as const };
    journal.writeStage({ ...earlier, milliseconds }, findings);
  } else if (context.signal?.aborted) {
    journal.writeStage({ name, status: 'stopped', milliseconds }, findings);
  } else {
    const detail =
      fault instanceof BudgetExhausted ? 'The budget has no room left for it. Raise the budget.' : messageOf(fault);
    journal.warnOfFailure(STAGE_WORDS[name], detail);
    journal.writeStage({ name, status: 'failed', milliseconds, detail }, findings);
  }
  throwIfCancelled(context.signal);
  return findings;
}

/** The journal ranks after every step, so what is left is to say how far the ranking rests on the model. */
function finish({ journal, models, request }: Run, status: 'finished' | 'stopped' = 'finished'): Update {
  const { model, inquiries, picks } = journal.current;
  const distrusted = [
    ...(model && model.trust < LOW_TRUST && inquiries.length > 0 ? [model.name] : []),
    ...(picks && picks.competence < LOW_TRUST && !request ? [models.small.name] : []),
  ];
  for (const name of distrusted) {
    journal.warn(
      `${name} has not shown that it can find bugs, so its verdicts hardly count in this ranking. Read its text with care, or use a larger model.`,
    );
  }
  journal.close(status, whyNotRun(journal.current));
  return {};
}

function whyNotRun({ inquiries, stages }: Investigation): string {
  if (inquiries.every(({ hypothesis }) => hypothesis.category === 'low'))
    return 'No hypothesis was rated high or medium.';
  const hasFailed = stages.some(({ name, status }) => name === 'investigate' && status === 'failed');
  return hasFailed ? 'There was no finding to judge.' : 'The budget had no room left for it.';
}
