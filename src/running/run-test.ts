import { join } from 'node:path';
import { splitWorkspaceFile, type WorkspaceRoot } from '../protocol/workspace';
import type { Build, TestName } from './builds/build';
import { findBuild } from './builds/find-build';
import { Jacoco, type Recording } from './coverage/jacoco';
import type { TestResult } from './results/junit-xml';
import { withWrittenResults } from './results/written-results';
import { RunFault, summaryOf } from './run-fault';
import { type CommandResult, DEFAULT_TIMEOUT_SECONDS, Scratch, type ScratchOptions } from './scratch/scratch';
import { copyWorkspace } from './scratch/workspace-copy';

/** The passing tests get as long as the failing one took with its build, and this much more. */
const SECONDS_FOR_PASSING = 60;

export interface TestOrder extends ScratchOptions {
  roots: readonly WorkspaceRoot[];
  /** The unsaved files. */
  contents: ReadonlyMap<string, Uint8Array>;
  file: string;
  test: TestName;
  /** The test classes that are run next, for the tests of theirs that pass. */
  nearby: readonly string[];
  /** JaCoCo's patterns for the workspace's own classes. */
  includes: readonly string[];
  cacheDirectory: string;
  timeoutSeconds?: number;
  onProgress(message: string): void;
}

export interface FailedRun extends Recording {
  failure: string;
  command: string;
}

/** Runs a test and its neighbours in a copy of the workspace, with coverage. Throws a `RunFault` unless it fails. */
export async function runFailingTest(order: TestOrder): Promise<FailedRun> {
  const { roots, file, onProgress } = order;
  const { root, relativePath } = splitWorkspaceFile(roots, file)!;
  const openBuild = findBuild(root.path, relativePath);
  const scratch = await Scratch.open(order);
  try {
    onProgress('Copying the workspace');
    const copies = await copyWorkspace(roots, join(scratch.folder, 'copy'), order.contents, order.signal);
    const copy = splitWorkspaceFile(copies, file)!.root.path;
    return await record(order, openBuild(scratch, copy), scratch, copy);
  } finally {
    await scratch.close();
  }
}

async function record(order: TestOrder, build: Build, scratch: Scratch, copy: string): Promise<FailedRun> {
  const { test, nearby, includes, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, onProgress } = order;
  const jacoco = await Jacoco.open(scratch, order.cacheDirectory, async (folder) => {
    onProgress(`Fetching JaCoCo through ${build.name}`);
    const result = await build.fetchJacoco(folder);
    if (result.exitCode !== 0)
      throw new RunFault(`${build.name} failed before it could fetch JaCoCo: ${summaryOf(result)}`);
  });
  const run = (kind: 'failing' | 'passing', tests: TestName[], seconds: number): Promise<TestsRun> =>
    withWrittenResults(copy, () => build.runTests(tests, jacoco.jvmArguments(kind, scratch.folder, includes), seconds));

  onProgress(`Running the test with ${build.name}`);
  const startedAt = performance.now();
  const failure = failureOf(await run('failing', [test], timeoutSeconds), build, timeoutSeconds);
  const seconds = Math.min(timeoutSeconds, (performance.now() - startedAt) / 1000 + SECONDS_FOR_PASSING);

  onProgress(`Running the tests near it (${nearby.length} ${nearby.length === 1 ? 'class' : 'classes'})`);
  const { tests } = await run(
    'passing',
    nearby.map((className) => ({ className })),
    seconds,
  );
  const failed = tests.flatMap(({ className, name, outcome }) =>
    outcome === 'failed' ? `${className}#${name.replace(/[([].*/s, '')}` : [],
  );
  onProgress('Reading the coverage');
  const recording = await jacoco.read(scratch.folder, [...failed, `${test.className}#${test.method}`]);
  return { ...recording, failure, command: await build.commandFor(test) };
}

type TestsRun = CommandResult & { tests: TestResult[] };

function failureOf(result: TestsRun, { name }: Build, timeoutSeconds: number): string {
  const { tests, exitCode, timedOut, output } = result;
  const failed = tests.find(({ outcome }) => outcome === 'failed');
  if (failed) return failed.failure;
  if (timedOut)
    throw new RunFault(`${name} had not finished it after ${timeoutSeconds} s. It may hang, or need more time.`);
  if (exitCode === 0 && tests.some(({ outcome }) => outcome === 'passed')) throw new RunFault('it passes.');
  if (exitCode === 0 && tests.length > 0) throw new RunFault('it was skipped.');
  if (exitCode === 0 || /No tests (were executed|matching pattern|found for given)/.test(output)) {
    throw new RunFault(`${name} did not run it. Check that it is a test, in a class that is not abstract.`);
  }
  throw new RunFault(`the ${name} build failed: ${summaryOf(result)}`);
}
