import { spawnSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { JDK_REPORTS } from '../ranking/jdk-reports';
import { unpackJdk } from './jdk';

/*
 * Measures whole runs of `culprit locate` from a warm cache, on all the sources of the JDK.
 *
 *   npm run bench:locate -- [--sources DIR] [--cache-dir DIR]
 */

const TARGET = { seconds: 3, megabytes: 600 };
const root = resolve(__dirname, '../..');
const kept = join(root, '.cache/locate');
const { values: options } = parseArgs({
  options: { sources: { type: 'string' }, 'cache-dir': { type: 'string', default: join(kept, 'cache') } },
});
const TELL_USAGE = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

function jdkSources(): string {
  const sources = join(kept, 'sources');
  if (!existsSync(sources)) renameSync(unpackJdk(join(kept, 'partial')), sources);
  return sources;
}

function culprit(words: string[], input = ''): { seconds: number; megabytes: number } {
  const place = ['--workspace', options.sources ?? jdkSources(), '--cache-dir', options['cache-dir']];
  const command = ['--import', TELL_USAGE, join(root, 'dist/cli.js'), ...words, ...place];
  const { status, output } = spawnSync(process.execPath, command, {
    input,
    stdio: ['pipe', 'ignore', 'inherit', 'pipe'],
  });
  if (status !== 0) throw new Error(`culprit ${words[0]} ended with ${status}.`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(String(output[3])) as NodeJS.ResourceUsage;
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

culprit(['index']);
console.log('| Report | Seconds of CPU | Peak MB |\n| --- | --: | --: |');
for (const report of JDK_REPORTS) {
  const { seconds, megabytes } = culprit(['locate', '--no-model'], report);
  console.log(`| ${report.slice(0, 30)} | ${seconds.toFixed(1)} | ${megabytes.toFixed(0)} |`);
  if (seconds > TARGET.seconds || megabytes > TARGET.megabytes) process.exitCode = 1;
}
if (process.exitCode) console.error(`A run was over one of ${JSON.stringify(TARGET)}.`);
