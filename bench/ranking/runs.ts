import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { CulpritError } from '../../src/protocol/errors';
import type { Case } from './cases';
import { isCode, scoreCase, targetsOf, type Level, type RankedLists, type Scores, type Truth } from './metrics';

/** How one ranker did on one case. */
export interface Result extends Record<Level, Scores>, Pick<RankedLists, 'chance' | 'match'> {
  id: string;
  repo: string;
  kind: string;
  faultyMethods: number;
  /** The groups that it is counted in, if not those of its kind and its number of methods. */
  slices?: string[];
  /** Of the first hit. */
  rank?: number;
  /** For reading the misses. */
  top: string[];
}

export function resultOf(entry: Pick<Case, 'id' | 'repo' | 'kind' | 'textOrigin'> & Truth, lists: RankedLists): Result {
  const { id, repo, kind, methods } = entry;
  const { chance, match } = lists;
  const top = lists.methods.slice(0, 10).map(({ name }) => name);
  const place = lists.methods.findIndex((method) => targetsOf(entry).some((isHit) => isHit(method)));
  const slices = entry.changed && slicesOf(entry);
  const rank = place < 0 ? undefined : place + 1;
  return {
    id,
    repo,
    kind,
    faultyMethods: methods.length,
    slices,
    ...scoreCase(lists, entry),
    rank,
    chance,
    match,
    top,
  };
}

function slicesOf({ files, textOrigin }: Pick<Case, 'files' | 'textOrigin'>): string[] {
  return [
    files.some((file) => /\.kts?$/.test(file)) ? 'changes Kotlin' : 'changes no Kotlin',
    ...(files.some(isCode) ? [] : ['changes only resources']),
    ...(textOrigin ? [`text: ${textOrigin}`] : []),
  ];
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
