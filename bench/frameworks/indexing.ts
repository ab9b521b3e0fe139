// Times a cold index of one workspace with this build and with another, in turns.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { processorMilliseconds } from '../speed/usage';

const MAX_RATIO = 1.25;

const [workspace, otherBuild, turns = '7'] = process.argv.slice(2);
if (!workspace || !otherBuild) throw new Error('Give a workspace, and the folder of the build to compare with.');

function measure(build: string): { processor: number; clock: number } {
  const cache = mkdtempSync(join(tmpdir(), 'culprit-bench-'));
  const command = [join(build, 'dist/cli.js'), 'index', '--workspace', workspace!, '--cache-dir', cache];
  const [started, usedBefore] = [performance.now(), processorMilliseconds()];
  execFileSync(process.execPath, command);
  const clock = (performance.now() - started) / 1000;
  rmSync(cache, { recursive: true });
  return { processor: (processorMilliseconds() - usedBefore) / 1000, clock };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const runs = Array.from({ length: Number(turns) }, () => ({
  own: measure(resolve(__dirname, '../..')),
  other: measure(otherBuild),
}));
for (const time of ['processor', 'clock'] as const) {
  const [own, other] = [median(runs.map((run) => run.own[time])), median(runs.map((run) => run.other[time]))];
  const verdict = own / other <= MAX_RATIO ? 'met' : 'MISSED';
  console.log(
    `${time}: ${own.toFixed(2)} s against ${other.toFixed(2)} s, ${(own / other).toFixed(2)} times (${verdict})`,
  );
}
