import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { CulpritError } from '../../src/protocol/errors';
import type { Case } from './cases';
import { scoreCase, type Level, type RankedLists, type Scores } from './metrics';

/** How one ranker did on one case. */
export interface Result extends Record<Level, Scores> {
  id: string;
  repo: string;
  kind: string;
  faultyMethods: number;
  /** For reading the misses. */
  top: string[];
}

export function resultOf(entry: Pick<Case, 'id' | 'repo' | 'kind' | 'methods' | 'files'>, lists: RankedLists): Result {
  const { id, repo, kind, methods } = entry;
  const top = lists.methods.slice(0, 10).map(({ name }) => name);
  return { id, repo, kind, faultyMethods: methods.length, ...scoreCase(lists, entry), top };
}

/** A run is a file of results, one a line. A line that an interruption cut short is passed over. */
export async function readRun(file: string): Promise<Result[]> {
  if (!existsSync(file)) return [];
  const results = (await readFile(file, 'utf8')).split('\n').flatMap((line): Result[] => {
    try {
      return [JSON.parse(line)];
    } catch {
      return [];
    }
  });
  if (!results.every((result) => result?.method && result.file)) {
    throw new CulpritError('input', `${file} is not a run. Give a file that "npm run eval" wrote.`);
  }
  return [...new Map(results.map((result) => [result.id, result])).values()];
}

export async function addToRun(file: string, result: Result): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await appendFile(file, `\n${JSON.stringify(result)}`);
}
