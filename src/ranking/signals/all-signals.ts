import { calls } from './calls';
import { fileHistory } from './file-history';
import { fileRole } from './file-role';
import { fileText } from './file-text';
import { framedFiles } from './framed-files';
import { frames } from './frames';
import { identifiers } from './identifiers';
import { messages } from './messages';
import { methodHistory } from './method-history';
import { methodText } from './method-text';
import { nameCoverage } from './name-coverage';
import { namedClasses } from './named-classes';
import { namedMethods } from './named-methods';
import { namesakes } from './namesakes';
import { nearEvidence } from './near-evidence';
import { pastedCode } from './pasted-code';
import { phrases } from './phrases';
import { pointers } from './pointers';
import { relatedClasses } from './related-classes';
import { shape } from './shape';
import type { Leads, Signal } from './signal';
import { resemblance } from './resemblance';
import { signature } from './signature';
import { situation } from './situation';
import { symptoms } from './symptoms';
import { wear } from './wear';
import { standing } from './standing';
import { subject } from './subject';
import { usedClasses } from './used-classes';
import { tests } from './tests';
import { textWithinFile } from './text-within-file';
import { thrown } from './thrown';
import { titleCoverage } from './title-coverage';

/** The signals that need only the report and the index. The first pass picks its features among theirs. */
export const FIRST_SIGNALS: Signal[] = [
  frames,
  framedFiles,
  pointers,
  messages,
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
  shape,
  fileRole,
];

/** The signals that build on the first pass. */
export const SECOND_SIGNALS: Signal<Leads>[] = [
  pastedCode,
  phrases,
  wear,
  symptoms,
  resemblance,
  situation,
  nearEvidence,
  calls,
  relatedClasses,
  usedClasses,
  standing,
  namesakes,
  tests,
  fileHistory,
  methodHistory,
];
