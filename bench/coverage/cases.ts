import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../src/ranking/collections';
import type { Recording } from '../../src/running/coverage/jacoco';
import type { Case } from '../ranking/cases';
import { commitTimes, findClone } from '../ranking/clones';
import { Checkout } from './checkout';

export type CoverageCase = Case & { fixCommit: string };

export type Run = Recording & { test: string; failure: string };

/** What running a case's test gave, or why the case is left out. */
export type Gathered = { leftOut: string } | Run;

export interface CaseOptions {
  data: string[];
  repos: string;
  only: string[];
  percent: number;
  cache: string;
  seconds?: number;
}

export function gatheredFile({ cache }: CaseOptions, { id }: Case): string {
  return join(cache, 'runs', `${id}.json`);
}

export function readGathered(options: CaseOptions, entry: Case): Gathered | undefined {
  const path = gatheredFile(options, entry);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

export function runOf(options: CaseOptions, entry: Case): Run | undefined {
  const gathered = readGathered(options, entry);
  return gathered && 'test' in gathered ? gathered : undefined;
}

export function readCoverageCases({ data, only, percent }: CaseOptions): CoverageCase[] {
  const lines = data.flatMap((path) => readFileSync(path, 'utf8').trim().split('\n'));
  const cases = lines.map((line): CoverageCase => JSON.parse(line));
  const isDrawn = (id: string): boolean => createHash('sha1').update(id).digest().readUInt32BE() % 100 < percent;
  return cases.filter(({ repo, id }) => (only.includes(repo) && isDrawn(id)) || only.includes(id));
}

export function isOutOfTime({ seconds = Infinity }: CaseOptions): boolean {
  return process.uptime() > seconds;
}

/** Each repository's cases in date order, so that few files change from one to the next. */
export async function* checkedOut(
  options: CaseOptions,
  isWanted: (entry: CoverageCase) => boolean,
): AsyncGenerator<[CoverageCase, Checkout]> {
  for (const [repo, own] of groupBy(readCoverageCases(options).filter(isWanted), ({ repo }) => repo)) {
    if (isOutOfTime(options)) return;
    const clone = findClone(options.repos, repo);
    const times = commitTimes(
      clone,
      own.map(({ commit }) => commit),
    );
    const checkout = await Checkout.open(clone, join(options.cache, repo.replace('/', '+')));
    try {
      for (const entry of own.toSorted((left, right) => times.get(left.commit)! - times.get(right.commit)!))
        if (!isOutOfTime(options)) yield [entry, checkout];
    } finally {
      await checkout.close();
    }
  }
}
