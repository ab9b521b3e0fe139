import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { type Attachment, attachmentOf } from '../../protocol/attachments';
import { readReport } from '../../report/read-report';
import type { Report } from '../../report/report';
import { Tally } from '../collections';
import type { Evidence } from '../evidence/evidence';
import { resolveEvidence } from '../evidence/resolve-evidence';
import { splitAtFailure, type TestSource } from './test-source';

const MOST_TESTS = 5;

/** The tests whose failure is attached or pasted. */
export interface FailedTests {
  tests: FailedTest[];
  /** The code that was running when they failed, from 1 at the top of a stack. */
  onStack: Tally<IndexedMethod>;
}

export interface FailedTest extends TestSource {
  method: IndexedMethod;
  /** Where it failed, if a trace tells. */
  line?: number;
}

/** A report's own traces stay as they are: the failure of a test that was run is read beside them. */
export async function findFailedTests(
  report: Report,
  reported: Evidence,
  attachments: readonly Attachment[],
  codebase: Codebase,
): Promise<FailedTests | undefined> {
  const attached = attachmentOf(attachments, 'failing-test');
  const evidence = attached?.failure.trim() ? resolveEvidence(readReport(attached.failure), codebase) : reported;
  const isTest = ({ fileOrdinal }: IndexedMethod): boolean => codebase.files[fileOrdinal]!.isTest;
  // Of a trace's frames in test code, the last is the test and the others are its helpers.
  const testFrames = evidence.frames.filter(({ method }) => isTest(method));
  const outermost = new Map(testFrames.map(({ trace, method }) => [trace, method]));
  const ran = attached && codebase.method(attached.methodId);
  const named = evidence.namedMethods.flatMap(({ method, how }) =>
    how === 'qualified' && isTest(method) ? method : [],
  );
  const methods = [
    ...new Set(ran ? [ran] : outermost.size > 0 ? outermost.values() : isOnlyAName(report) ? named : []),
  ];
  if (methods.length === 0) return undefined;

  const onStack = new Tally<IndexedMethod>();
  for (const { method, causeOrder } of evidence.frames) onStack.raise(method, 1 / (1 + causeOrder));
  const tests = methods.slice(0, MOST_TESTS).map(async (method): Promise<FailedTest> => {
    const frame = testFrames.find((frame) => frame.isLineTrusted && holds(method, frame.method));
    return { method, line: frame?.line, ...splitAtFailure(await codebase.text(method.file), method, frame?.line) };
  });
  return { tests: await Promise.all(tests), onStack };
}

/** A longer report may name a test that passes, or one that should be written. */
function isOnlyAName({ text }: Report): boolean {
  return text.length < 200 || /\bFAILED\b|<<< (FAILURE|ERROR)|\bFailures:/.test(text);
}

function holds(outer: IndexedMethod, inner: IndexedMethod): boolean {
  return outer.file === inner.file && outer.startLine <= inner.startLine && inner.endLine <= outer.endLine;
}
