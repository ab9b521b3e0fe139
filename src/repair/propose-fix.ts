import type { Codebase } from '../codebase/codebase';
import { Budget, overrideLimits } from '../model/budget';
import type { Models } from '../model/model';
import type { Prompts } from '../model/prompts';
import { CulpritError } from '../protocol/errors';
import { DEFAULT_REPAIR_BUDGET, type Repair, type RepairRequest } from '../protocol/repair';
import type { WorkspaceRoot } from '../protocol/workspace';
import { describeInvestigation } from './briefing';
import { Checker } from './check/checker';
import { changesOf, patchText, staleReason } from './patch';
import { type Attempt, type RepairState, runRepairGraph } from './repair-graph';
import { inOwnEncoding, readSaved } from './saved-files';
import { type Scope, scopeOf } from './scope';
import type { Workshop } from './workshop';

export interface RepairContext {
  request: RepairRequest;
  codebase: Codebase;
  roots: readonly WorkspaceRoot[];
  installDirectory: string;
  models: Models;
  prompts: Prompts;
  signal?: AbortSignal;
  /** Called after each step, with the status `running`. */
  onUpdate?: (repair: Repair) => void;
}

/**
 * Has a leader and its specialists propose a patch. Nothing in the workspace is written.
 * Only bad input is thrown: a failing model gives `failed` with the reason, and a cancel gives `stopped`.
 */
export async function proposeFix(context: RepairContext): Promise<Repair> {
  const workshop = await openWorkshop(context);
  const savedAtStart = await savedTexts(workshop.scope, context.roots);
  let state: RepairState | undefined;
  let interruption: string | undefined;
  try {
    for await (state of runRepairGraph(workshop)) context.onUpdate?.(progressOf(state, workshop));
  } catch (error) {
    if (!(error instanceof CulpritError) || error.kind === 'input') throw error;
    interruption = error.message;
  } finally {
    await workshop.checker?.close();
  }

  const progress = progressOf(state, workshop);
  if (context.signal?.aborted) return { ...withNobodyWorking(progress), status: 'stopped' };
  const best = state && bestOf(state);
  if (!best) return { ...progress, status: 'failed', reason: whyFailed(progress, interruption ?? state?.deadEnd) };

  const changes = await Promise.all(
    changesOf(workshop.scope, best.draft).map((change) => inOwnEncoding(change, context.roots)),
  );
  const savedNow = await savedTexts(workshop.scope, context.roots);
  const stale = changes.find(({ file, before }) => ![before, savedAtStart.get(file)].includes(savedNow.get(file)));
  if (stale) return { ...progress, status: 'failed', reason: staleReason(stale.file) };
  const doubts = state?.accepted ? [] : ['The leader did not accept this draft.', interruption];
  const reason = [best.facts.summary, ...doubts].filter(Boolean).join(' ');
  return { ...progress, status: best.facts.status, reason, changes, patch: await patchText(changes, context.roots) };
}

export async function openWorkshop({
  request,
  codebase,
  roots,
  installDirectory,
  models,
  prompts,
  signal,
}: RepairContext): Promise<Workshop> {
  const scope = await scopeOf(request, codebase, roots, installDirectory);
  const { check } = request;
  return {
    request,
    scope,
    prompts,
    signal,
    model: models.large,
    investigation: await describeInvestigation(request, scope, codebase),
    budget: new Budget(overrideLimits(DEFAULT_REPAIR_BUDGET, request.budget)),
    checker:
      check && new Checker({ check, scope, roots, codebase, installDirectory, signal, token: request.models.token }),
  };
}

/** Without an accepted draft a verified one stands, or else one that the leader called right or could not judge. */
function bestOf({ accepted, tried, start, rounds }: RepairState): Attempt | undefined {
  if (accepted) return tried.at(-1);
  const sound = tried.filter(({ facts }) => facts.status !== 'failed');
  return (
    sound.findLast(({ facts }) => facts.status === 'verified') ??
    sound.findLast(({ draft }) => draft === start.draft) ??
    sound.find(({ round }) => !rounds[round]!.verdict)
  );
}

function progressOf(state: RepairState | undefined, { budget }: Workshop): Repair {
  const { analysis, baseline, rounds = [] } = state ?? {};
  return { status: 'running', analysis, baseline: baseline?.run, rounds, changes: [], patch: '', usage: budget.usage };
}

function withNobodyWorking(repair: Repair): Repair {
  const rounds = repair.rounds.map((round) => ({
    ...round,
    team: round.team.map((member) =>
      member.status === 'working' ? { ...member, status: 'waiting' as const } : member,
    ),
  }));
  return { ...repair, rounds };
}

function whyFailed({ rounds }: Repair, interruption: string | undefined): string {
  const lastVerdict = rounds.findLast(({ verdict }) => verdict)?.verdict?.reasoning;
  const tried = rounds.length > 0 && `No fix was found in ${rounds.length} round${rounds.length === 1 ? '' : 's'}.`;
  return [tried, interruption, lastVerdict && `The last verdict: ${lastVerdict}`].filter(Boolean).join(' ');
}

async function savedTexts({ files }: Scope, roots: readonly WorkspaceRoot[]): Promise<Map<string, string | undefined>> {
  return new Map(
    await Promise.all(files.map(async ({ file }) => [file, (await readSaved(roots, file))?.text] as const)),
  );
}
