import type { Links } from './analysis/links';
import type { ParsedSource } from './analysis/parsed-source';
import { isJavaFile } from './files/path-rules';

/** What the index knows of one file. Records are never changed, so that snapshots can share them. */
export interface SourceRecord {
  readonly file: string;
  readonly stamp: string;
  /** Of the content, for a file that was read. */
  readonly hash?: string;
  /** Absent for a file that was skipped. */
  readonly parsed?: ParsedSource;
  /** Present for a Java file once it is resolved. */
  readonly links?: Links;
  /** Kept with the record, so that every run repeats it. */
  readonly warning?: string;
}

export interface JavaRecord extends SourceRecord {
  readonly parsed: ParsedSource;
}

/** By file. */
export type SourceRecords = ReadonlyMap<string, SourceRecord>;

function isJavaRecord(record: SourceRecord | undefined): record is JavaRecord {
  return record?.parsed !== undefined && isJavaFile(record.file);
}

export function javaRecordsOf(records: SourceRecords): JavaRecord[] {
  return [...records.values()].filter(isJavaRecord);
}

interface ChangedRecord {
  file: string;
  was?: JavaRecord;
  is?: JavaRecord;
}

/** The Java files whose record is another in `after` than in `before`. A side that lacks the file is left out. */
export function changedJavaRecords(before: SourceRecords, after: SourceRecords): ChangedRecord[] {
  const changed: ChangedRecord[] = [];
  const compare = (file: string, ...sides: (SourceRecord | undefined)[]): void => {
    const [was, is] = sides.map((record) => (isJavaRecord(record) ? record : undefined));
    if (was ?? is) changed.push({ file, was, is });
  };
  for (const is of after.values()) if (before.get(is.file) !== is) compare(is.file, before.get(is.file), is);
  for (const was of before.values()) if (!after.has(was.file)) compare(was.file, was, undefined);
  return changed;
}

export function countCalls(records: SourceRecords): number {
  return [...records.values()].reduce((sum, { links }) => sum + (links?.count('Calls') ?? 0), 0);
}

/** Whether two states have different files, or a file whose `aspect` differs. */
export function differ(before: SourceRecords, after: SourceRecords, aspect: (record: SourceRecord) => string): boolean {
  if (before.size !== after.size) return true;
  return [...after.values()].some((is) => {
    const was = before.get(is.file);
    return was !== is && (!was || aspect(was) !== aspect(is));
  });
}
