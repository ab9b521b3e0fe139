import type { Codebase, FileField, MethodField } from '../codebase/codebase';
import type { Attachment } from '../protocol/attachments';
import { withoutHttpWrapping } from '../report/application/http-wrapping';
import type { Report } from '../report/report';
import { ATTACHMENT_WEIGHTS, type AttachmentWeights } from './attachment-weights';
import { memoize } from './collections';
import { isAboutRequest } from './evidence/application/handlers';
import type { Evidence } from './evidence/evidence';
import { resolveEvidence } from './evidence/resolve-evidence';
import { withTodaysLines } from './evidence/todays-lines';
import { type FailedTests, findFailedTests } from './failing-test/failed-tests';
import { scopeOf, type Scope } from './scope';
import { FieldSearch } from './text/field-search';
import { inEnglish } from './text/glossary';
import { queryOf, type Query } from './text/query';
import { Words } from './text/words';

const SPELLED_CHARACTERS = 10_000;

/** What is known of a report and a codebase before any method is scored. */
export interface Clues {
  report: Report;
  attachments: readonly Attachment[];
  attachmentWeights: AttachmentWeights;
  evidence: Evidence;
  failedTests?: FailedTests;
  query: Query;
  codebase: Codebase;
  scope: Scope;
  words: Words;
  /** For each term, the word of the report that gave it. */
  spellings: ReadonlyMap<string, string>;
  methodSearch(field: MethodField): FieldSearch;
  fileSearch(field: FileField): FieldSearch;
}

export async function gatherClues(
  pasted: Report,
  codebase: Codebase,
  includeTests: boolean,
  attachments: readonly Attachment[] = [],
  attachmentWeights = ATTACHMENT_WEIGHTS,
): Promise<Clues> {
  const report = isAboutRequest(pasted, codebase) ? withoutHttpWrapping(pasted) : pasted;
  const scope = scopeOf(codebase, includeTests);
  const words = new Words();
  const evidence = await withTodaysLines(resolveEvidence(report, codebase), codebase);
  const english = inEnglish(report, codebase, scope);
  const spellings = words.spellings(
    `${report.prose.slice(0, SPELLED_CHARACTERS)}\n${report.text.slice(0, SPELLED_CHARACTERS)}`,
  );
  for (const [term, source] of english.sources) {
    if (!spellings.has(term)) spellings.set(term, spellings.get(source) ?? source);
  }
  return {
    report,
    attachments,
    attachmentWeights,
    evidence,
    failedTests: await findFailedTests(report, evidence, attachments, codebase),
    query: queryOf(english.report, words),
    codebase,
    scope,
    words,
    spellings,
    methodSearch: memoize((field) => new FieldSearch(codebase.methodField(field), scope.methodMask)),
    fileSearch: memoize((field) => new FieldSearch(codebase.fileField(field), scope.fileMask)),
  };
}
