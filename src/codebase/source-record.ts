import type { Links } from './analysis/links';
import type { ParsedSource } from './analysis/parsed-source';

/** What the index knows of one file. Records are never changed, so that snapshots can share them. */
export interface SourceRecord {
  readonly file: string;
  readonly stamp: string;
  /** Of the content, for a file that was read. */
  readonly hash?: string;
  /** Absent for a file that was skipped. */
  readonly parsed?: ParsedSource;
  /** Present for code once it is resolved. */
  readonly links?: Links;
  /** Resolving it failed in a way that a change to another file may mend. */
  readonly isWorthRetry?: boolean;
  /** Why it was skipped, unless it is of no interest. */
  readonly reason?: string;
  /** Kept with the record, so that every run repeats it. */
  readonly warning?: string;
}

export interface ParsedRecord extends SourceRecord {
  readonly parsed: ParsedSource;
}

/** By file. */
export type SourceRecords = ReadonlyMap<string, SourceRecord>;

type RecordTest = (record: SourceRecord | undefined) => record is ParsedRecord;

export const isParsed: RecordTest = (record): record is ParsedRecord => record?.parsed !== undefined;
export const isCode: RecordTest = (record): record is ParsedRecord => record?.parsed?.isCode === true;
/** Code, and resources that have places. */
export const isSearched: RecordTest = (record): record is ParsedRecord => record?.parsed?.isSearched === true;

export function recordsThat(test: RecordTest, records: SourceRecords): ParsedRecord[] {
  return [...records.values()].filter(test);
}

interface ChangedRecord {
  file: string;
  was?: ParsedRecord;
  is?: ParsedRecord;
}

/** The files whose record is another in `after` than in `before`. A side that fails `test` is left out. */
export function changedRecords(test: RecordTest, before: SourceRecords, after: SourceRecords): ChangedRecord[] {
  const changed: ChangedRecord[] = [];
  const compare = (file: string, ...sides: (SourceRecord | undefined)[]): void => {
    const [was, is] = sides.map((record) => (test(record) ? record : undefined));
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
