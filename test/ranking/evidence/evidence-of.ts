import type { Codebase } from '../../../src/codebase/codebase';
import { resolveEvidence } from '../../../src/ranking/evidence/resolve-evidence';
import { withTodaysLines } from '../../../src/ranking/evidence/todays-lines';
import { readReport } from '../../../src/report/read-report';

export function evidenceOf(text: string, codebase: Codebase) {
  return withTodaysLines(resolveEvidence(readReport(text), codebase), codebase);
}
