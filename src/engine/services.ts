// What the command line needs from the lower layers that involves no open workspace.
import type { diagnose as diagnoseServer } from '../model/diagnose';

export { openRecords } from '../investigation/trust/records';
export { summariesOf } from '../investigation/trust/summaries';
export { patchBytes } from '../repair/patch';
export { decodeReport, MAX_REPORT_BYTES } from '../report/decode-report';
export { encodingNamed } from '../codebase/source-text';
export { junitReportAt } from './attachments/junit-report';

/** The clients of the servers are slow to load, and only one command needs them at once. */
export const diagnose: typeof diagnoseServer = async (...parameters) =>
  (await import('../model/diagnose')).diagnose(...parameters);
