import { NO_USAGE } from '../model/budget';
import type { Models } from '../model/model';
import type { Attachment } from '../protocol/attachments';
import { messageOf } from '../protocol/errors';
import { type Investigation, type ModelStage, type Stage, type StageRecord, STAGES } from '../protocol/investigation';
import type { LocateSettings } from '../protocol/settings';
import { type Ranker, rankMethods } from '../ranking/ranker';
import { readReport } from '../report/read-report';
import type { Context } from './context';
import { Journal } from './journal';
import { retrieveCandidates } from './tools/retrieve-candidates';

const DEFAULT_TOP = 10;
const LEFT_OUT_WHEN_QUICK: readonly ModelStage[] = ['restructure', 'investigate', 'observe'];

interface Subject {
  id: string;
  report: string;
  attachments?: Attachment[];
  /** Why an attachment that was asked for is missing. */
  warnings?: string[];
}

/** Ranks at once without a model, then lets the agents refine the ranking. `rank` is what retrieval asks. */
export async function locate(
  { id, report: text, attachments = [], warnings = [], ...context }: Context & Subject,
  rank: Ranker = rankMethods,
): Promise<Investigation> {
  const startedAt = performance.now();
  const { codebase, history, connect, signal } = context;
  const { top = DEFAULT_TOP, effort = 'thorough', includeTests = false } = context.settings;
  const report = readReport(text);
  const query = { report, attachments, codebase, history, includeTests };
  const ranking = await rank(query);
  const retrieved = await retrieveCandidates(ranking, top);
  const retrievalTime = Math.round(performance.now() - startedAt);
  const journal = new Journal(
    {
      id,
      createdAt: new Date().toISOString(),
      title: report.title,
      report: text,
      ...(attachments.length > 0 && { attachments }),
      status: 'running',
      evidence: ranking.evidence,
      match: ranking.match,
      settings: { top, effort, includeTests },
      ...retrieved,
      discovered: [],
      inquiries: [],
      ruledOut: [],
      stages: STAGES.map((name) => plannedStage(name, context.settings, retrievalTime)),
      usage: NO_USAGE,
      milliseconds: 0,
      warnings: [...warnings, ...ranking.warnings],
      suspects: [],
      files: [],
    },
    context.onUpdate,
    startedAt,
  );

  const hasWork = journal.current.stages.some(({ name, status }) => name !== 'rank' && status === 'pending');
  if (!connect || !hasWork) return journal.close('finished', 'No model was asked for.');
  if (retrieved.candidates.length === 0) return journal.close('finished', 'There is no candidate to judge.');
  journal.write();

  let models: Models;
  try {
    signal?.throwIfAborted();
    models = await connect();
  } catch (error) {
    if (signal?.aborted) return journal.close('stopped');
    journal.warn(messageOf(error));
    journal.write({ agentsUnavailable: messageOf(error) });
    return journal.close('finished', 'No model could be reached.');
  }
  // LangGraph takes longer to load than the first ranking takes to make.
  const { runPipeline } = await import('./pipeline');
  const rankWith = (extraQuery: string): ReturnType<typeof rank> => rank({ ...query, extraQuery });
  return runPipeline({ context, models, journal, report, ranking, rankWith });
}

function plannedStage(name: Stage, { effort, skip = [] }: LocateSettings, retrievalTime: number): StageRecord {
  if (name === 'retrieve') return { name, status: 'done', milliseconds: retrievalTime };
  const skipped = (detail: string): StageRecord => ({ name, status: 'skipped', milliseconds: 0, detail });
  if (skip.some((stage) => stage === name)) return skipped('Skipped on request.');
  if (effort === 'quick' && LEFT_OUT_WHEN_QUICK.some((stage) => stage === name)) {
    return skipped('Not part of quick effort.');
  }
  return { name, status: 'pending', milliseconds: 0 };
}
