import type { Codebase, IndexedMethod } from '../codebase/codebase';
import { CulpritError } from '../protocol/errors';
import type { Investigation } from '../protocol/investigation';
import { type RankingRequest, rankMethods } from '../ranking/ranker';
import { readReport } from '../report/read-report';
import type { Name } from '../report/report';

export interface StartingPoint {
  start: IndexedMethod;
  /** Present when the test does not begin where the user may think. */
  note?: string;
}

export function methodNow(codebase: Codebase, id: string): IndexedMethod {
  const method = codebase.method(id);
  if (!method) throw new CulpritError('input', `${id} is not in the workspace now. Choose another method.`);
  return method;
}

/** The method that a hypothesis names, or else the one that its words match best, or else the first suspect. */
export async function startOf(
  hypothesis: string,
  { ruledOut, suspects }: Investigation,
  query: RankingRequest,
): Promise<StartingPoint> {
  const report = readReport(hypothesis);
  const ranking = await rankMethods({ ...query, report, attachments: [] });
  const { mentions } = ranking.evidence;
  const isOpen = ({ id }: { id: string }): boolean => !ruledOut.includes(id);
  const named = mentions.find(isOpen) ?? mentions[0];
  const chosen = named ?? [...(await ranking.top(ruledOut.length + 1)), ...suspects].find(isOpen);
  if (!chosen) throw new CulpritError('input', 'No method matches the hypothesis. Name the method it is about.');

  const start = methodNow(query.codebase, chosen.id);
  const missing = report.names.filter((name) => isMissingMethod(name, query.codebase, start)).map(written);
  if (named && missing.length === 0) return { start };
  const why = missing.length > 0 ? `This workspace has no ${missing.join(' and no ')}` : 'It names no method';
  return { start, note: `${why}, so the test began at ${start.name}.` };
}

function isMissingMethod({ kind, name, owner }: Name, codebase: Codebase, start: IndexedMethod): boolean {
  if (kind !== 'qualified' && kind !== 'call' && kind !== 'member') return false;
  const owned = codebase
    .methodsNamed(name)
    .filter((method) => !owner || `.${method.name}`.endsWith(`.${owner}.${name}`));
  // A class of the workspace may have inherited the method that the test begins at.
  const isInherited = owner !== undefined && start.outline.simpleName === name && codebase.typesNamed(owner).length > 0;
  return owned.length === 0 && !isInherited;
}

function written({ name, owner }: Name): string {
  return `method ${owner ? `${owner}.` : ''}${name}`;
}
