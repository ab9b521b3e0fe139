import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../src/ranking/collections';
import type { Recording } from '../../src/running/coverage/jacoco';
import type { Case } from '../ranking/cases';
import { commitTimes, findClone } from '../ranking/clones';
import { Checkout } from './checkout';

export type CoverageCase = Case & { fixCommit: string };

/** What running a case's test gave, or why the case is left out. */
export type Gathered = { leftOut: string } | (Recording & { test: string; failure: string });

export interface CaseOptions {
  data: string[];
  repos: string;
  only: string[];
  cache: string;
}

export function gatheredFile({ cache }: CaseOptions, { id }: Case): string {
  return join(cache, 'runs', `${id}.json`);
}

export function readGathered(options: CaseOptions, entry: Case): Gathered | undefined {
  const path = gatheredFile(options, entry);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Each repository's cases in date order, so that few files change from one to the next. */
export async function* checkedOut(
  options: CaseOptions,
  isWanted: (entry: CoverageCase) => boolean,
): AsyncGenerator<[CoverageCase, Checkout]> {
  const lines = options.data.flatMap((path) => readFileSync(path, 'utf8').trim().split('\n'));
  const cases = lines.map((line): CoverageCase => JSON.parse(line));
  const wanted = cases.filter(
    (entry) => options.only.some((name) => [entry.repo, entry.id].includes(name)) && isWanted(entry),
  );
  for (const [repo, own] of groupBy(wanted, ({ repo }) => repo)) {
    const clone = findClone(options.repos, repo);
    const times = commitTimes(clone, own.map(({ commit }) => commit));
    const checkout = await Checkout.open(clone, join(options.cache, repo.replace('/', '+')));
    try {
      for (const entry of own.toSorted((left, right) => times.get(left.commit)! - times.get(right.commit)!)) yield [entry, checkout];
    } finally {
      await checkout.close();
    }
  }
}
