import type { Codebase } from '../codebase/codebase';
import type { History } from '../codebase/history/history';
import { readReport } from '../report/read-report';
import { rankMethods } from './ranker';

const SAMPLED_METHODS = 6;
const CANDIDATES = 30;

/**
 * Ranks a made-up report and drops the result. That builds the workspace's tables and has the code compiled, which is
 * most of a first ranking's time.
 */
export async function rehearse(codebase: Codebase, history?: History): Promise<void> {
  const { methods } = codebase;
  const sample = Array.from({ length: SAMPLED_METHODS }, (_, place) => (place * methods.length) / SAMPLED_METHODS);
  const names = sample.flatMap((ordinal) => methods[Math.floor(ordinal)]?.name ?? []);
  const text = `A file cannot be opened\n\nThe value should not be null, because ${names.join('() and ')}() use it.`;
  await (await rankMethods({ report: readReport(text), codebase, history })).top(CANDIDATES);
}
