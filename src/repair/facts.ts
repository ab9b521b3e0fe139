import type { CheckRun } from '../protocol/repair';
import type { Failure } from '../running/results/printed-results';
import type { CheckResult } from './check/check-result';
import { compareChecks, compileErrorsIn } from './check/compare-checks';
import { differsInEssence } from './edits/apply-edits';
import type { Draft } from './scope';
import { addedSyntaxFaults, describeFaults, syntaxFaults } from './syntax';
import type { Workshop } from './workshop';

/** What can be known about a draft without anyone's opinion. */
export interface Facts {
  /** The leader cannot accept a draft that is `failed`. */
  status: 'verified' | 'unverified' | 'failed';
  summary: string;
  /** A failed draft that is nearer to a fix than the original, and so is worth building on. */
  isProgress?: boolean;
  check?: CheckRun;
  /** Those that the check shows in the files under repair. */
  compileErrors?: Failure[];
}

export async function establishFacts(
  workshop: Workshop,
  draft: Draft,
  baseline: CheckResult | undefined,
): Promise<Facts> {
  const { scope, checker } = workshop;
  if (!differsInEssence(scope.original, draft, scope))
    return { status: 'failed', summary: 'The code was not changed.' };
  const faultCount = (texts: Draft): number =>
    scope.files.flatMap(({ file, syntax }) => syntaxFaults(syntax, texts.get(file)!)).length;
  const parsesBetter = faultCount(draft) < faultCount(scope.original);
  for (const { file, syntax } of scope.files) {
    const added = addedSyntaxFaults(syntax, scope.original.get(file)!, draft.get(file)!);
    if (added.length > 0) return { status: 'failed', summary: describeFaults(file, added), isProgress: parsesBetter };
  }
  if (!checker || !baseline)
    return { status: 'unverified', summary: 'The draft adds no parse error. No check was run.' };

  const after = await checker.run(draft);
  const comparison = compareChecks(baseline, after, { original: scope.original, draft });
  return {
    ...comparison,
    isProgress: comparison.isProgress || parsesBetter,
    check: after.run,
    compileErrors: compileErrorsIn(draft, after),
  };
}
