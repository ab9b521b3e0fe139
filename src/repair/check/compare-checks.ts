import { posix } from 'node:path';
import type { Facts } from '../facts';
import type { CheckResult } from './checker';
import type { Failure } from './failures';

/** `verified` means that a failure went away and none appeared. Failures that were there before may stay. */
export function compareChecks(before: CheckResult, after: CheckResult, editableFiles: string[]): Facts {
  if (after.run.passed) {
    return before.run.passed
      ? { status: 'unverified', summary: 'The check passes, but it showed no failure before the change either.' }
      : { status: 'verified', summary: 'The check failed before the change and passes now.' };
  }
  const failed = (summary: string, isProgress = false): Facts => ({ status: 'failed', summary, isProgress });
  if (after.run.timedOut) return failed('The check ran into its time limit.');
  if (before.run.passed)
    return failed(`The check passed before the change and fails now. ${listed(after.failures)}`.trim());

  const gone = without(before.failures, after.failures);
  const appeared = without(after.failures, before.failures);
  const compileErrors = ({ failures }: CheckResult): Failure[] => failures.filter(({ kind }) => kind === 'compile');
  const compilesBetter = compileErrors(after).length < compileErrors(before).length;
  if (appeared.length > 0) return failed(`New failures appeared: ${listed(appeared)}`, compilesBetter);
  if (gone.length === 0) return failed(`No failure of the check went away. ${listed(after.failures)}`.trim());

  // A failure may also vanish because the run ended before it got that far.
  if (after.failures.length === 0) return failed('The check still fails, and its output does not say why.');
  if ((after.testCount ?? 0) < (before.testCount ?? 0)) return failed('Fewer tests ran than before the change.');
  const editableNames = editableFiles.map((file) => posix.basename(file));
  const ownErrors = compileErrors(after).filter(({ file }) => editableNames.includes(posix.basename(file!)));
  if (ownErrors.length > 0) return failed(`The code still does not compile: ${listed(ownErrors)}`, true);
  return {
    status: 'verified',
    summary: `No longer failing: ${listed(gone)} Failing as before the change: ${listed(after.failures)}`,
  };
}

function without(failures: Failure[], others: Failure[]): Failure[] {
  const unmatched = others.map(({ name }) => name);
  return failures.filter(({ name }) => {
    const index = unmatched.indexOf(name);
    if (index >= 0) unmatched.splice(index, 1);
    return index < 0;
  });
}

function listed(failures: Failure[]): string {
  const names = failures.slice(0, 4).map(({ name }) => name.slice(0, 160));
  const more = failures.length > names.length ? ` and ${failures.length - names.length} more` : '';
  return names.length > 0 ? `${names.join('; ')}${more}.` : '';
}
