import type { Codebase, IndexedMethod } from '../codebase/codebase';
import { CulpritError } from '../protocol/errors';
import type { Inquiry, Investigation, StageRecord, Steering } from '../protocol/investigation';
import { plainMethod } from '../protocol/method';
import { type Ranking, type RankingRequest, rankMethods } from '../ranking/ranker';

import { readReport } from '../report/read-report';
import type { Context } from './context';
import { newInquiry, openHypothesis } from './inquiry';
import { Journal } from './journal';

type Request<Kind extends Steering['kind']> = Context & {
  investigation: Investigation;
  steering: Extract<Steering, { kind: Kind }>;
};

/** Continues an investigation as the user directs. The value passed in is left as it is. */
export async function steer({ steering, ...request }: Request<Steering['kind']>): Promise<Investigation> {
  switch (steering.kind) {
    case 'rule-out':
    case 'rule-in':
      return changeRuling({ ...request, steering });
    case 'dig-deeper':
    case 'hypothesis':
      return inquire({ ...request, steering });
  }
}

function changeRuling({ investigation, steering, onUpdate }: Request<'rule-out' | 'rule-in'>): Investigation {
  const { candidates, discovered, ruledOut } = investigation;
  if (![...candidates, ...discovered].some(({ id }) => id === steering.methodId)) {
    throw new CulpritError(
      'input',
      `${steering.methodId} is not part of this investigation. Choose one of its suspects.`,
    );
  }
  const others = ruledOut.filter((id) => id !== steering.methodId);
  return new Journal(investigation, onUpdate).write({
    ruledOut: steering.kind === 'rule-out' ? [...others, steering.methodId] : others,
  });
}

async function inquire({
  investigation,
  steering,
  ...context
}: Request<'dig-deeper' | 'hypothesis'>): Promise<Investigation> {
  const { codebase, history, connect, signal } = context;
  const ownText = steering.kind === 'hypothesis' ? steering.text.trim() : undefined;
  if (ownText === '') throw new CulpritError('input', 'The hypothesis is empty. Say what you think goes wrong.');
  const chosen = steering.methodId === undefined ? undefined : methodNow(codebase, steering.methodId);
  if (!connect) {
    const action = ownText ? 'Testing a hypothesis' : 'Digging deeper';
    throw new CulpritError(
      'model',
      `${action} needs a model, and none is in use. Start Ollama and turn the agents on.`,
    );
  }
  const models = await connect().catch((error: unknown) => {
    if (!signal?.aborted) throw error;
  });
  if (!models) return new Journal(investigation, context.onUpdate).close('stopped');

  const report = readReport(investigation.report);
  const { attachments, settings } = investigation;
  const query = { report, attachments, codebase, history, includeTests: settings.includeTests };
  const rankWith = (extraQuery?: string): Promise<Ranking> => rankMethods({ ...query, extraQuery });
  const start = chosen ?? (await startOf(ownText ?? '', investigation, query));
  const earlier = investigation.suspects.find(({ id }) => id === start.id)?.hypothesis?.text;
  const inquiry: Inquiry = newInquiry(investigation.inquiries.length, {
    origin: 'user',
    competence: 0,
    start: plainMethod(start),
    hypothesis: openHypothesis(start, ownText ?? earlier),
  });

  const { agentsUnavailable, ...rest } = investigation;
  const journal = new Journal(
    {
      ...rest,
      status: 'running',
      inquiries: [...investigation.inquiries, inquiry],
      stages: investigation.stages.map((stage) => reopened(stage, context)),
      warnings: investigation.warnings.filter((warning) => warning !== agentsUnavailable),
    },
    context.onUpdate,
  );
  journal.write();
  const { runPipeline } = await import('./pipeline');
  const request = { inquiryId: inquiry.id, mustExplore: steering.kind === 'dig-deeper' };
  return runPipeline({ context, models, journal, report, ranking: await rankWith(), rankWith, request });
}

function methodNow(codebase: Codebase, id: string): IndexedMethod {
  const method = codebase.method(id);
  if (!method) throw new CulpritError('input', `${id} is not in the workspace now. Choose another method.`);
  return method;
}

/** The method that a hypothesis names, or else the one that its words match best, or else the first suspect. */
async function startOf(
  hypothesis: string,
  { ruledOut, suspects }: Investigation,
  query: RankingRequest,
): Promise<IndexedMethod> {
  const ranking = await rankMethods({ ...query, report: readReport(hypothesis), attachments: [] });
  const matches = [...ranking.evidence.mentions, ...(await ranking.top(ruledOut.length + 1)), ...suspects];
  const start = matches.find(({ id }) => !ruledOut.includes(id));
  if (!start) throw new CulpritError('input', 'No method matches the hypothesis. Name the method it is about.');
  return methodNow(query.codebase, start.id);
}

function reopened(stage: StageRecord, { settings }: Context): StageRecord {
  const { name, status, milliseconds } = stage;
  if (name === 'observe' && settings.skip?.includes(name)) return { name, status: 'skipped', milliseconds };
  if (name === 'investigate' || name === 'observe') return { name, status: 'pending', milliseconds };
  // An investigation that a crash cut short was saved with its stages still open.
  return status === 'pending' || status === 'running' ? { name, status: 'stopped', milliseconds } : stage;
}
