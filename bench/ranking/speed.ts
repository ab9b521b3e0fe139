import { Command } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { openHistory, type History } from '../../src/codebase/history/history';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { rankMethods } from '../../src/ranking/ranker';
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
}

runCommand(
  new Command('npm run bench:ranking --')
    .description('Times the ranking on an open index, from the text of a report to its candidates with their reasons.')
    .option('--workspace <folder>', "the sources to index (default: the JDK's java.base)")
    .option('--cases <file>', 'time the reports of these cases (default: a few about the JDK)')
    .action(async (options: SpeedOptions) => {
      const scratch = mkdtempSync(join(tmpdir(), 'culprit-bench-'));
      try {
        await benchmark(options, scratch);
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    }),
);

async function benchmark({ workspace, cases }: SpeedOptions, scratch: string): Promise<void> {
  const reports = cases ? (await readCases(cases)).map(reportOf) : JDK_REPORTS;
  const roots = [{ name: 'sources', path: workspace ? resolve(workspace) : unpackJavaBase(scratch) }];
  const cacheDirectory = join(scratch, 'cache');
  const index = await WorkspaceIndex.open({ installDirectory: INSTALL_DIRECTORY, roots, cacheDirectory });
  try {
    const { methods, milliseconds: indexing } = await index.refresh();
    const history = await openHistory(roots);
    const first = await timeRanking(reports[0]!, index.codebase, history);
    const times: number[] = [];
    for (const report of reports) {
      const rounds: number[] = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push(await timeRanking(report, index.codebase, history));
      times.push(medianOf(rounds));
    }
    const slowest = Math.max(...times);
    const figures = { 'Median report': medianOf(times), 'Slowest report': slowest, 'First after indexing': first };
    const rows = Object.entries(figures).map(([name, time]) => [name, time.toFixed(0), (time / indexing).toFixed(4)]);
    console.log(`${methods} methods, ${reports.length} reports, each the median of ${ROUNDS} rankings\n`);
    console.log(table(['', 'Milliseconds', 'Against indexing'], rows));
    const { median: warmLimit, first: firstLimit } = LIMIT_MILLISECONDS;
    const isQuick = medianOf(times) <= warmLimit && first <= firstLimit;
    console.log(`\n${isQuick ? 'Within' : 'OVER'} ${warmLimit} ms for the median and ${firstLimit} ms for the first.`);
    if (!isQuick) process.exitCode = 1;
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
