import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { BudgetExhausted } from '../model/budget';
import { throwIfCancelled } from '../model/fault';
import { messageOf } from '../protocol/errors';
import { type Investigation, LOW_TRUST, type Stage, STAGE_WORDS } from '../protocol/investigation';
import { findingsThatStand } from '../weighing/standing-findings';
import { filter } from './agents/filter';
import { hypothesize } from './agents/hypothesize';
import { investigate } from './agents/investigate';
import { observe } from './agents/observe';
import { restructure } from './agents/restructure';
import { retrieve } from './agents/retrieve';
import { screen } from './agents/screen';
import { allowForThinking, prepareRun } from './prepare-run';
import { type Agent, type Assignment, type PipelineState, type Run, runs, StageSkipped } from './run';
import { planWave } from './waves';

const State = Annotation.Root({
  queue: Annotation<PipelineState['queue']>,
  wave: Annotation<PipelineState['wave']>,
  next: Annotation<PipelineState['next']>,
  observed: Annotation<PipelineState['observed']>,
});

/** Ten tests and ten comparisons, each with its plan, and the stages before them stay well below this. */
const MOST_STEPS = 100;

/** Runs the agents to the end, or until the user stops them. */
export async function runPipeline(assignment: Assignment): Promise<Investigation> {
  const run = prepareRun(assignment);
  const { request, context } = run;
  const node = (stage: Stage, agent: Agent) => async (state: PipelineState) => {
    await runStage(stage, agent, state, run);
    return {};
  };

  const graph = new StateGraph(State)
    .addNode('screen', node('screen', screen))
    .addNode('restructure', node('restructure', restructure))
    .addNode('retrieve', node('retrieve', retrieve))
    .addNode('filter', node('filter', filter))
    .addNode('hypothesize', node('hypothesize', hypothesize))
    .addNode('plan', (state) => planWave(state, run))
    .addNode('investigate', node('investigate', investigate))
    .addNode('observe', node('observe', observe))
    .addConditionalEdges(START, () => (request ? 'plan' : 'screen'), ['plan', 'screen'])
    .addEdge('screen', 'restructure')
    .addEdge('restructure', 'retrieve')
    .addEdge('retrieve', 'filter')
    .addEdge('filter', 'hypothesize')
    .addEdge('hypothesize', 'plan')
    .addConditionalEdges('plan', ({ next }) => next, { investigate: 'investigate', observe: 'observe', rank: END })
    .addEdge('investigate', 'plan')
    .addEdge('observe', 'plan')
    .compile();

  try {
    allowForThinking(run);
    const queue = request && [request.inquiryId];
    await graph.invoke({ queue, wave: [], observed: [] }, { recursionLimit: MOST_STEPS });
  } catch (error) {
    if (!context.signal?.aborted) throw error;
    return finish(run, 'stopped');
  }
  return finish(run, 'finished');
}

/** A failure costs only its own stage, which says why it fell back. */
async function runStage(name: Stage, agent: Agent, state: PipelineState, run: Run): Promise<void> {
  const { journal, context } = run;
  throwIfCancelled(context.signal);
  if (!runs(name, run)) return;
  const before = journal.stage(name);
  const startedAt = performance.now();
  journal.announce(name);
  const { fault } = await agent(run, state).catch((fault: unknown) => ({ fault }));
  const milliseconds = before.milliseconds + Math.round(performance.now() - startedAt);
  allowForThinking(run);

  if (fault === undefined) {
    // A stage that runs once for each wave keeps an earlier failure in view.
    journal.writeStage({ ...(before.status === 'failed' ? before : { name, status: 'done' }), milliseconds });
  } else if (context.signal?.aborted) {
    journal.writeStage({ name, status: 'stopped', milliseconds });
  } else if (fault instanceof StageSkipped) {
    journal.writeStage({ name, status: 'skipped', milliseconds, detail: fault.message });
  } else {
    const detail =
      fault instanceof BudgetExhausted ? 'The budget has no room left for it. Raise the budget.' : messageOf(fault);
    journal.warnOfFailure(STAGE_WORDS[name], detail);
    journal.writeStage({ name, status: 'failed', milliseconds, detail });
  }
  throwIfCancelled(context.signal);
}

/** The journal ranks after every step, so what is left is to say how far the ranking rests on the model. */
async function finish(run: Run, status: 'finished' | 'stopped'): Promise<Investigation> {
  const { journal, assessor, request } = run;
  await assessor.saveClaims();
  const { model, question } = journal.current;
  if (request && model && model.trust < LOW_TRUST) {
    journal.warn(
      `${model.name} has not shown that it can find bugs, so its verdicts hardly count in this ranking. Read its text with care, or use a larger model.`,
    );
  }
  if (question && findingsThatStand(journal.current).length > 0) journal.write({ question: undefined });
  return journal.close(status, whyNotRun(journal.current));
}

function whyNotRun({ inquiries, stages }: Investigation): string {
  if (inquiries.every(({ hypothesis }) => hypothesis.category === 'low'))
    return 'No hypothesis was rated high or medium.';
  const wasTested = stages.some(({ name, status }) => name === 'investigate' && status !== 'pending');
  return wasTested ? 'No finding was left to compare.' : 'The budget had no room left for it.';
}
