import type { Codebase } from '../../codebase/codebase';
import type { Coverage, FailingTest, TestRequest } from '../../protocol/attachments';
import { groupBy } from '../../ranking/collections';
import { unsavedContents } from '../../repair/saved-files';
import type { Recording } from '../../running/coverage/jacoco';
import { RunFault } from '../../running/run-fault';
import { runFailingTest } from '../../running/run-test';
import type { AttachContext, Attached } from './attach';
import { coveredPlaces, filesBySource } from './covered-places';
import { binaryNameOf, findTest, type FoundTest } from './find-test';
import { classPatternsOf, nearbyTestClasses } from './nearby-tests';

/** A stack overflow, or a comparison of two long texts, can fill megabytes. */
const LONGEST_FAILURE = 200_000;
const NO_COVERAGE =
  'The test failed, but no coverage was recorded, so its source stands in. It may have ended its JVM, or the build may bring another JaCoCo agent.';

/** Runs a test through the project's own build. Whatever becomes of that, the test itself is something to rank for. */
export async function attachFailingTest(
  { test, timeoutSeconds }: TestRequest,
  context: AttachContext,
): Promise<Attached> {
  const { codebase, roots } = context;
  const found = findTest(test, codebase);
  try {
    const run = await runFailingTest({
      ...context,
      timeoutSeconds,
      contents: await unsavedContents(codebase, roots),
      file: found.file.file,
      test: { className: binaryNameOf(found.file, found.typeName), method: found.method.outline.simpleName },
      nearby: nearbyTestClasses(found, codebase),
      includes: classPatternsOf(codebase),
    });
    return attachedRun(found, run, codebase);
  } catch (error) {
    if (!(error instanceof RunFault)) throw error;
    const warning = `The test ${nameOf(found)} gave no failure to start from: ${error.message} This ranking has no coverage.`;
    return { attachments: [], warnings: [warning], report: `${found.typeName}.${found.method.outline.simpleName}()` };
  }
}

export function attachedRun(
  found: FoundTest,
  run: Recording & Pick<FailingTest, 'failure' | 'command'>,
  codebase: Codebase,
): Required<Attached> {
  const failure = run.failure.slice(0, LONGEST_FAILURE);
  const test: FailingTest = {
    kind: 'failing-test',
    name: nameOf(found),
    methodId: found.method.id,
    failure,
    command: run.command,
  };
  const coverage = coverageOf(run, codebase);
  const report = `${test.name} fails\n${failure}`;
  return coverage.places.length > 0
    ? { attachments: [test, coverage], warnings: [], report }
    : { attachments: [test], warnings: [NO_COVERAGE], report };
}

function coverageOf({ lines, passingTests }: Recording, codebase: Codebase): Coverage {
  const files = filesBySource(codebase);
  const places = [...groupBy(lines, ({ source }) => source)].flatMap(([source, own]) => {
    const runs = new Map(own.map(({ line, ...counts }) => [line, { failing: 1, ...counts }]));
    return (files.get(source) ?? []).flatMap((file) => coveredPlaces(file, runs, codebase));
  });
  return { kind: 'coverage', failingRuns: 1, passingRuns: passingTests, places };
}

function nameOf({ typeName, method }: FoundTest): string {
  return `${typeName}#${method.outline.simpleName}`;
}
