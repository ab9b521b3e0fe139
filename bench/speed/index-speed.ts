// Measures indexing against its targets. bench/README.md explains each figure.
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { javaFilesIn, timeJavac, unpackJavaBase } from './jdk';
import type { Measurement, Request } from './measure';

const { values: options } = parseArgs({
  options: {
    sources: { type: 'string' },
    cold: { type: 'string' },
    runs: { type: 'string', default: '3' },
    'no-javac': { type: 'boolean', default: false },
  },
});
/** An application's resources and frameworks are indexed too, and are no part of the bare parse. */
const COLD_TARGET = { library: 2, application: 2.5 };
const installDirectory = resolve(__dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'culprit-bench-'));
const program = join(scratch, 'measure.js');

/** Bundled as the product is, so that no loader of TypeScript adds to the time or the memory. */
function buildProgram(): void {
  const alias = { 'web-tree-sitter': createRequire(__filename).resolve('web-tree-sitter') };
  buildSync({ entryPoints: [join(__dirname, 'measure.ts')], outfile: program, bundle: true, platform: 'node', alias });
}

function measure<Scenario extends Request['scenario']>(
  scenario: Scenario,
  folder: string,
  cache: string,
): Measurement<Scenario> {
  console.error(`${scenario} ${cache}`);
  const request: Request = { scenario, installDirectory, folder, cacheDirectory: join(scratch, cache) };
  const output = execFileSync(process.execPath, [program, JSON.stringify(request)], { encoding: 'utf8' });
  return JSON.parse(output) as Measurement<Scenario>;
}

/** The benchmark edits its sources, so it works on a copy. */
function copyFiles(from: string, to: string, spacing: number): string {
  const files = javaFilesIn(from).filter((_, place) => place % spacing === 0);
  for (const file of files) cpSync(join(from, file), join(to, file));
  return to;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(2)} s`;

function report(name: string, figure: string, target?: { text: string; isMet: boolean }): void {
  const verdict = target ? `${target.isMet ? 'met' : 'MISSED'}: ${target.text}` : '';
  console.log(`${name.padEnd(34)}${figure.padEnd(52)}${verdict}`);
}

/** `coldTarget` is a multiple of the bare parse. */
function reportWholeRuns(all: string, coldTarget: number, tenth?: string): void {
  const runs = Array.from({ length: Number(options.runs) }, (_, run) => ({
    baseline: measure('parseOnly', all, 'none'),
    cold: measure('index', all, `all-${run}`),
    reopen: measure('index', all, `all-${run}`),
    tenth: tenth === undefined ? undefined : measure('index', tenth, `tenth-${run}`),
  }));
  type Run = (typeof runs)[number];
  const typical = (figure: (run: Run) => number): number => median(runs.map(figure));
  const time = (part: keyof Run): string => seconds(typical((run) => run[part]!.milliseconds));
  const ratio = (a: keyof Run, b: keyof Run): number => typical((run) => run[a]!.milliseconds / run[b]!.milliseconds);

  const { baseline, cold } = runs[0]!;
  console.log(`${cold.files} files, ${baseline.lines} lines, ${cold.methods} methods, ${cold.calls} calls`);
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, median of ${runs.length}\n`,
  );
  const cpuRatio = typical((run) => run.cold.cpuMilliseconds / run.baseline.cpuMilliseconds);
  const cpu = (part: keyof Run): string => `(${seconds(typical((run) => run[part]!.cpuMilliseconds))} CPU)`;
  report('Parse only, one thread', `${time('baseline')} ${cpu('baseline')}`);
  const coldRatio = ratio('cold', 'baseline');
  report('Cold index', `${time('cold')} ${cpu('cold')}, ${coldRatio.toFixed(2)} of parse only`, {
    text: String(coldTarget),
    isMet: coldRatio <= coldTarget,
  });
  report('Cold index, all processes', `${cpuRatio.toFixed(2)} times the CPU of parse only`);
  const [reopenRatio, parsed] = [ratio('reopen', 'cold'), Math.max(...runs.map((run) => run.reopen.parsedFiles))];
  report('Reopen', `${time('reopen')} ${cpu('reopen')}, ${reopenRatio.toFixed(3)} of cold, ${parsed} files parsed`, {
    text: '0.1, none parsed',
    isMet: reopenRatio <= 0.1 && parsed === 0,
  });
  const peak = Math.max(...runs.map((run) => run.cold.peakMegabytes));
  report('Peak memory, highest run', `${peak.toFixed(0)} MB`, { text: '1 GB', isMet: peak <= 1000 });
  if (tenth === undefined) return;
  const growth = [ratio('cold', 'tenth'), typical((run) => run.cold.peakMegabytes / run.tenth!.peakMegabytes)];
  report('All against a tenth', `${growth[0]!.toFixed(1)} times the time, ${growth[1]!.toFixed(1)} times the memory`, {
    text: '12',
    isMet: Math.max(...growth) <= 12,
  });
}

function reportEdits(all: string): void {
  const { body, signature, hottest, peakMegabytes } = measure('edits', all, 'all-0');
  const within = (milliseconds: number) => ({ text: '500 ms', isMet: milliseconds <= 500 });
  for (const [name, times] of Object.entries({ 'a body': body, 'a signature': signature })) {
    const slowest = Math.max(...times);
    const figure = `median ${median(times).toFixed(0)} ms, slowest of ${times.length} ${slowest.toFixed(0)} ms`;
    report(`One saved file, ${name}`, figure, within(slowest));
  }
  report(
    'The most called signature',
    `${hottest.milliseconds.toFixed(0)} ms (${hottest.name})`,
    within(hottest.milliseconds),
  );
  report('Peak memory while editing', `${peakMegabytes.toFixed(0)} MB`, { text: '1 GB', isMet: peakMegabytes <= 1000 });
}

function reportAll(): void {
  const all = options.sources ? copyFiles(options.sources, join(scratch, 'all'), 1) : unpackJavaBase(scratch);
  reportWholeRuns(all, COLD_TARGET.library, copyFiles(all, join(scratch, 'tenth'), 10));
  reportEdits(all);
  if (!options.sources && !options['no-javac']) report('javac, parse and attribute', seconds(timeJavac(all, scratch)));
  const { milliseconds, parsedFiles } = measure('branchSwitch', all, 'all-0');
  report('Reopen after a branch switch', `${seconds(milliseconds)}, ${parsedFiles} files parsed`);
}

try {
  buildProgram();
  if (options.cold) reportWholeRuns(resolve(options.cold), COLD_TARGET.application);
  else reportAll();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
