import type { Codebase } from '../../src/codebase/codebase';
import { gatherClues } from '../../src/ranking/clues';
import { measure } from '../../src/ranking/measure';
import { rankMethods, type RankingRequest } from '../../src/ranking/ranker';
import { FITTED_WEIGHTS } from '../../src/ranking/weights';
import { readReport } from '../../src/report/read-report';

type Options = Partial<Omit<RankingRequest, 'report'>>;

export function rank(codebase: Codebase, text: string, options: Options = {}) {
  return rankMethods({ report: readReport(text), codebase, ...options });
}

export async function namesRanked(codebase: Codebase, text: string, options: Options = {}) {
  return (await (await rank(codebase, text, options)).top(1000)).map(({ name }) => name);
}

export function methodNamed(codebase: Codebase, name: string) {
  const method = codebase.methods.find((candidate) => candidate.name === name);
  if (!method) throw new Error(`The workspace has no ${name}.`);
  return method;
}

export async function candidateNamed(codebase: Codebase, text: string, name: string, options: Options = {}) {
  return (await rank(codebase, text, options)).candidate(methodNamed(codebase, name));
}

export async function featureOf(name: string, codebase: Codebase, text: string, { history }: Options = {}) {
  const clues = await gatherClues(readReport(text), codebase, false);
  return { clues, feature: (await measure(clues, history, FITTED_WEIGHTS.firstPass)).features.get(name)! };
}

/** The methods that a feature is above 0 for, the highest first. */
export async function favouredBy(name: string, codebase: Codebase, text: string, options: Options = {}) {
  const { clues, feature } = await featureOf(name, codebase, text, options);
  const favoured = clues.scope.methods.filter((method) => feature(method) > 0);
  return favoured.sort((left, right) => feature(right) - feature(left)).map((method) => method.name);
}
