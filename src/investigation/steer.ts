import { randomUUID } from 'node:crypto';
import { CulpritError } from '../protocol/errors';
import type { Inquiry, Investigation, StageRecord, Steering, Test } from '../protocol/investigation';
import { plainMethod } from '../protocol/method';
import { type Ranking, rankMethods } from '../ranking/ranker';
import { readReport } from '../report/read-report';
import { hypothesisOn, withRuling } from '../weighing/rank';
import type { Context } from './context';
import { openHypothesis } from './inquiry';
import { Journal } from './journal';
import { methodNow, type StartingPoint, startOf } from './starting-point';

type Request<Kind> = Context & { investigation: Investigation; steering: Kind };

/** Continues an investigation as the user directs. The value passed in is left as it is. */
export async function steer({ steering, ...request }: Request<Steering>): Promise<Investigation> {
  if (steering.kind === 'dig-deeper' || steering.kind === 'hypothesis') return inquire({ ...request, steering });
  return withRuling(request.investigation, steering.methodId, steering.kind === 'rule-out');
}

/** Adds one inquiry, which holds its own status and warnings. Those of the first run stay as they are. */
async function inquire({ investigation, steering, onUpdate, ...context }: Request<Test>): Promise<Investigation> {
  const { codebase, history, connect } = context;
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
  const models = await connect();

  const report = readReport(investigation.report);
  const { attachments, settings } = investigation;
  const query = { report, attachments, codebase, history, includeTests: settings.includeTests };
  const rankWith = (extraQuery?: string): Promise<Ranking> => rankMethods({ ...query, extraQuery });
  const { start, note }: StartingPoint = chosen
    ? { start: chosen }
    : await startOf(ownText ?? '', investigation, query);
  const earlier = hypothesisOn(start.id, investigation);
  const inquiry: Inquiry = {
    id: steering.id ?? randomUUID(),
    origin: ownText ? 'user' : 'dig',
    status: 'running',
    competence: 0,
    start: plainMethod(start),
    // A hypothesis rated low says why the method is innocent, which gives a walk nothing to look for.
    hypothesis: openHypothesis(start, ownText ?? (earlier?.category === 'low' ? undefined : earlier?.text)),
  };

  const journal = new Journal(
    {
      ...investigation,
      inquiries: [...investigation.inquiries, inquiry],
      stages: investigation.stages.map((stage) => reopened(stage, context)),
      warnings: note ? [note] : [],
    },
    (state) => onUpdate?.(withinRun(state, inquiry.id, investigation)),
  );
  journal.write();
  const { runPipeline } = await import('./pipeline');
  const request = { inquiryId: inquiry.id, mustExplore: steering.kind === 'dig-deeper' };
  const result = await runPipeline({ context, models, journal, report, ranking: await rankWith(), rankWith, request });
  return withinRun(result, inquiry.id, investigation);
}

/** Gives the journal's warnings to the inquiry, and the run its own record back. */
function withinRun(
  state: Investigation,
  inquiryId: string,
  { status, stages, warnings }: Investigation,
): Investigation {
  const progress = state.stages.find((stage) => stage.status === 'running')?.detail;
  const inquiries = state.inquiries.map((inquiry) => {
    if (inquiry.id !== inquiryId) return inquiry;
    const notes = state.warnings.filter((warning) => inquiry.status === 'failed' || !warnings.includes(warning));
    return { ...inquiry, ...(notes.length > 0 && { notes }), ...(progress && { progress }) };
  });
  return { ...state, status, stages, warnings, inquiries };
}

function reopened({ name }: StageRecord, { settings }: Context): StageRecord {
  const isNeeded = name === 'investigate' || (name === 'observe' && !settings.skip?.includes(name));
  return { name, status: isNeeded ? 'pending' : 'skipped', milliseconds: 0 };
}
