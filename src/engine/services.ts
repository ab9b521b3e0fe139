// What the command line needs from the lower layers that involves no open workspace.
export { openRecords } from '../investigation/trust/records';
export { summariesOf } from '../investigation/trust/summaries';
export { diagnose } from '../model/diagnose';
export { patchBytes } from '../repair/patch';
export { decodeReport, MAX_REPORT_BYTES } from '../report/decode-report';
export { encodingNamed } from '../codebase/source-text';
export { junitReportAt } from './attachments/junit-report';
