import { posix } from 'node:path';
import type { Failure } from '../../running/results/printed-results';
import type { Facts } from '../facts';
import type { Draft } from '../scope';
import type { CheckResult } from './check-result';

const EXIT_CALL = /\b(exit|halt|exitProcess)\s*\(/g;

export interface Change {
  original: Draft;
  draft: Draft;
}

/** `verified` means that a failure is shown to be gone and none appeared. Failures that were there before may stay. */
export function compareChecks(before: CheckResult, after: CheckResult, change: Change): Facts {
  const [old, now] = [namesOf(before.failures), namesOf(after.failures)];
  if (before.run.passed && after.run.passed) {
    return { status: 'unverified', summary: 'The check passes, but it showed no failure before the change either.' };
  }
  const rejection = after.run.passed ? undefined : rejectionOf(before, after, change);
  if (rejection) return rejection;

  const gone = without(old, now);
  const doubt = doubtOf(before, after, change);
  if (doubt) return { status: 'unverified', summary: `The check does not show that a failure is gone. ${doubt}` };
  const summary = after.run.passed
    ? 'The check failed before the change and passes now.'
    : `No longer failing: ${listed(gone)} Failing as before the change: ${listed(now)}`;
  return { status: 'verified', summary };
}

/** The compile errors that lie in the files under repair. */
export function compileErrorsIn(draft: Draft, { run, failures }: CheckResult): Failure[] {
  const names = [...draft.keys()].map((file) => posix.basename(file));
  return failures.filter(
    ({ kind, file }) => !run.passed && kind === 'compile' && names.includes(posix.basename(file!)),
  );
}

function rejectionOf(before: CheckResult, after: CheckResult, { draft }: Change): Facts | undefined {
  const failed = (summary: string, isProgress = false): Facts => ({
    status: 'failed',
    summary: summary.trim(),
    isProgress,
  });
  const [old, now] = [namesOf(before.failures), namesOf(after.failures)];
  if (after.run.timedOut) return failed('The check ran into its time limit.');
  if (before.run.passed) return failed(`The check passed before the change and fails now. ${listed(now)}`);

  const appeared = without(now, old);
  const compileErrors = ({ failures }: CheckResult): Failure[] => failures.filter(({ kind }) => kind === 'compile');
  const compilesBetter = compileErrors(after).length < compileErrors(before).length;
  if (appeared.length > 0) return failed(`New failures appeared: ${listed(appeared)}`, compilesBetter);
  if (without(old, now).length === 0) return failed(`No failure of the check went away. ${listed(now)}`);
  if (now.length === 0) return failed('The check still fails, and its output does not say why.');
  if ((after.testCount ?? Infinity) < (before.testCount ?? 0)) return failed('Fewer tests ran than before the change.');
  const ownErrors = compileErrorsIn(draft, after);
  return ownErrors.length > 0
    ? failed(`The code still does not compile: ${listed(namesOf(ownErrors))}`, true)
    : undefined;
}

/** A failure also vanishes when the run ends before it gets that far. This says why that may have happened. */
function doubtOf(before: CheckResult, after: CheckResult, { original, draft }: Change): string | undefined {
  const failedTests = namesOf(before.failures.filter(({ kind }) => kind === 'test'));
  if (before.passedTests) {
    const ranNow = [...(after.passedTests ?? []), ...namesOf(after.failures)];
    const missing = without([...failedTests, ...before.passedTests], ranNow);
    if (missing.length > 0) return `These tests no longer run: ${listed(missing)}`;
    if (failedTests.length > 0 && !after.hasDied) return undefined;
  }
  const stillPrinted = after.run.passed ? namesOf(after.failures) : [];
  if (stillPrinted.length > 0) return `It exits with 0, but prints failures: ${listed(stillPrinted)}`;
  if (after.hasDied && !after.run.passed) return 'Its process died, perhaps before it got that far.';
  if (before.testCount && after.testCount !== undefined) {
    const fewer = `It ran ${before.testCount} tests before the change, and ${after.testCount} now.`;
    return after.testCount < before.testCount ? fewer : undefined;
  }
  if (after.testCount === 0) return 'It ran no test.';
  const saysWhatRan = ({ hasSummary, testCount }: CheckResult): boolean => hasSummary || testCount !== undefined;
  if (failedTests.length + (before.testCount ?? 0) > 0 && saysWhatRan(before) && !saysWhatRan(after)) {
    return 'It no longer says which tests ran.';
  }
  if (after.failures.some(({ kind }) => kind === 'crash')) return 'It still crashes, perhaps before it gets that far.';
  const exitsIn = (texts: Draft): number => [...texts.values()].join('\n').match(EXIT_CALL)?.length ?? 0;
  return exitsIn(draft) > exitsIn(original) && !saysWhatRan(after) ? 'The patch may end the process early.' : undefined;
}

function namesOf(failures: Failure[]): string[] {
  return failures.map(({ name }) => name);
}

/** A name that stands twice must be matched twice. */
function without(names: string[], others: string[]): string[] {
  const unmatched = new Map<string, number>();
  for (const name of others) unmatched.set(name, (unmatched.get(name) ?? 0) + 1);
  return names.filter((name) => unmatched.set(name, (unmatched.get(name) ?? 0) - 1).get(name)! < 0);
}

function listed(names: string[]): string {
  const shown = names.slice(0, 4).map((name) => name.slice(0, 160));
  const more = names.length > shown.length ? ` and ${names.length - shown.length} more` : '';
  return shown.length > 0 ? `${shown.join('; ')}${more}.` : '';
}
