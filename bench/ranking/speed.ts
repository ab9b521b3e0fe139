import { Command, Option } from 'commander';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { openHistory, type History } from '../../src/codebase/history/history';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { rankMethods } from '../../src/ranking/ranker';
import { rehearse } from '../../src/ranking/rehearse';
import { readReport } from '../../src/report/read-report';
import { unpackJavaBase } from '../speed/jdk';
import { readCases, reportOf } from './cases';
import { runCommand } from './command';
import { JDK_REPORTS } from './jdk-reports';
import { INSTALL_DIRECTORY } from './locations';
import { table } from './tables';

const LIMIT_MILLISECONDS = { median: 100, first: 300 };
const ROUNDS = 5;
/** As many as the agents are given. */
const CANDIDATES = 100;

interface SpeedOptions {
  workspace?: string;
  cases?: string;
  /** The benchmark starts itself with these, to time a first ranking in a new process. */
  first?: 'rehearsed' | 'unrehearsed';
  cache?: string;
}

type Timer = (report: string) => Promise<number>;

runCommand(
  new Command('npm run bench:ranking --')
    .description('Times the ranking on an open index, from the text of a report to its candidates with their reasons.')
    .option('--workspace <folder>', "the sources to index (default: the JDK's java.base)")
    .option('--cases <file>', 'time the reports of these cases (default: a few about the JDK)')
    .addOption(new Option('--first <how>').hideHelp())
    .addOption(new Option('--cache <folder>').hideHelp())
    .action(async (options: SpeedOptions) => {
      const reports = options.cases ? (await readCases(options.cases)).map(reportOf) : JDK_REPORTS;
      if (options.first) return timeFirst(reports[0]!, options);
      const scratch = mkdtempSync(join(tmpdir(), 'culprit-bench-'));
      try {
        await benchmark(reports, resolve(options.workspace ?? unpackJavaBase(scratch)), join(scratch, 'cache'));
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    }),
);

async function benchmark(reports: readonly string[], workspace: string, cache: string): Promise<void> {
  const times: number[] = [];
  const { methods, milliseconds: indexing } = await withIndex(workspace, cache, async (time) => {
    for (const report of reports) {
      const rounds: number[] = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push(await time(report));
      times.push(medianOf(rounds));
    }
  });
  const firstTime = (how: NonNullable<SpeedOptions['first']>): number => {
    const words = [...process.argv.slice(1), '--workspace', workspace, '--cache', cache, '--first', how];
    return medianOf(Array.from({ length: ROUNDS }, () => Number(execFileSync(process.execPath, words))));
  };
  const first = firstTime('rehearsed');
  const figures = {
    'Median report': medianOf(times),
    'Slowest report': Math.max(...times),
    'First after opening, as in the editor': first,
    'The same without its rehearsal': firstTime('unrehearsed'),
  };
  const rows = Object.entries(figures).map(([name, time]) => [name, time.toFixed(0), (time / indexing).toFixed(4)]);
  console.log(`${methods} methods, ${reports.length} reports, each the median of ${ROUNDS} rankings\n`);
  console.log(table(['', 'Milliseconds', 'Against indexing'], rows));
  const { median: warmLimit, first: firstLimit } = LIMIT_MILLISECONDS;
  const isQuick = medianOf(times) <= warmLimit && first <= firstLimit;
  console.log(`\n${isQuick ? 'Within' : 'OVER'} ${warmLimit} ms for the median and ${firstLimit} ms for the first.`);
  if (!isQuick) process.exitCode = 1;
}

async function timeFirst(report: string, { workspace, cache, first }: SpeedOptions): Promise<void> {
  await withIndex(workspace!, cache!, async (time, codebase, history) => {
    if (first === 'rehearsed') await rehearse(codebase, history);
    console.log(String(await time(report)));
  });
}

async function withIndex(
  path: string,
  cacheDirectory: string,
  use: (time: Timer, codebase: Codebase, history: History | undefined) => Promise<void>,
): ReturnType<WorkspaceIndex['refresh']> {
  const roots = [{ name: 'sources', path }];
  const index = await WorkspaceIndex.open({ installDirectory: INSTALL_DIRECTORY, roots, cacheDirectory });
  try {
    const summary = await index.refresh();
    const [{ codebase }, history] = [index, await openHistory(roots)];
    await use((report) => timeRanking(report, codebase, history), codebase, history);
    return summary;
  } finally {
    await index.close();
  }
}

async function timeRanking(text: string, codebase: Codebase, history: History | undefined): Promise<number> {
  const started = performance.now();
  const ranking = await rankMethods({ report: readReport(text), codebase, history });
  await ranking.top(CANDIDATES);
  ranking.files(CANDIDATES);
  return performance.now() - started;
}

function medianOf(values: number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1]!;
}
