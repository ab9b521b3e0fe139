import { applicationParts } from './application-parts';
import { calls } from './calls';
import { changes } from './changes';
import { declaredOnly } from './declared-only';
import { failingTest } from './failing-test';
import { circumstances } from './circumstances';
import { fileHistory } from './file-history';
import { fileRole } from './file-role';
import { fileText } from './file-text';
import { framedFiles } from './framed-files';
import { frames } from './frames';
import { identifiers } from './identifiers';
import { labels } from './labels';
import { messages } from './messages';
import { methodHistory } from './method-history';
import { methodText } from './method-text';
import { nameCoverage } from './name-coverage';
import { namedClasses } from './named-classes';
import { namedMethods } from './named-methods';
import { nearEvidence } from './near-evidence';
import { overloads } from './overloads';
import { pastedCode } from './pasted-code';
import { pausedValues } from './paused-values';
import { phrases } from './phrases';
import { pointers } from './pointers';
import { behindHandlers, handlers } from './requests';
import { screenText } from './screen-text';
import { sharedLiterals } from './shared-literals';
import { shape } from './shape';
import type { Leads, Signal } from './signal';
import { signature } from './signature';
import { standing } from './standing';
import { subject } from './subject';
import { symptoms } from './symptoms';
import { tests } from './tests';
import { textWithinFile } from './text-within-file';
import { thrown } from './thrown';
import { titleCoverage } from './title-coverage';
import { usedClasses } from './used-classes';
import { verboseLog } from './verbose-log';

/** The signals that need only the report and the index. The first pass picks its features among theirs. */
export const FIRST_SIGNALS: Signal[] = [
  failingTest,
  changes,
  pausedValues,
  frames,
  framedFiles,
  pointers,
  handlers,
  behindHandlers,
  applicationParts,
  declaredOnly,
  screenText,
  messages,
  verboseLog,
  labels,
  thrown,
  namedMethods,
  namedClasses,
  identifiers,
  methodText,
  fileText,
  subject,
  nameCoverage,
  titleCoverage,
  signature,
  textWithinFile,
  tests,
  shape,
  overloads,
  fileRole,
];

/** The signals that build on the first pass. */
export const SECOND_SIGNALS: Signal<Leads>[] = [
  pastedCode,
  phrases,
  sharedLiterals,
  symptoms,
  nearEvidence,
  calls,
  usedClasses,
  standing,
  fileHistory,
  methodHistory,
  circumstances,
];
