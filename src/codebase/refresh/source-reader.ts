import { posix } from 'node:path';
import { otherLanguageOf } from '../../languages/endings';
import type { Language } from '../../languages/language';
import { isSourceLanguage, languageOf } from '../../languages/languages';
import { CulpritError } from '../../protocol/errors';
import { splitWorkspaceFile, type WorkspaceRoot } from '../../protocol/workspace';
import type { FileAnalysis } from '../analysis/analyzer';
import { ParsedSource } from '../analysis/parsed-source';
import type { ParseStore } from '../cache/parse-store';
import { Sections } from '../cache/sections';
import { unreadableWarning } from '../files/walk';
import { isBuildOutput } from '../files/path-rules';
import { contentHash } from '../fingerprint';
import type { SourceRecord } from '../source-record';
import { decodeSource, selfDescribing } from '../source-text';
import type { SourceEntry, SourceTree } from '../source-tree';

const MAX_SOURCE_MEGABYTES = 2;
const MAX_SOURCE_BYTES = MAX_SOURCE_MEGABYTES * 2 ** 20;
/** No entry has this stamp, so every refresh reads such a file again. */
const TRY_AGAIN = 'failed';

/** Turns the changed entries of one refresh into records, and parses only content that it has not seen. */
export class SourceReader {
  parsedFiles = 0;

  constructor(
    private readonly roots: readonly WorkspaceRoot[],
    private readonly tree: SourceTree,
    private readonly parses: ParseStore,
    private readonly analysis: FileAnalysis,
  ) {}

  /** Gives no record for a file that was deleted after it was listed. */
  async read(
    { file, stamp, size = 0, encodings }: SourceEntry,
    previous?: SourceRecord,
  ): Promise<SourceRecord | undefined> {
    const language = languageOf(file);
    if (!language) {
      const other = otherLanguageOf(file);
      return { file, stamp, reason: other && `Culprit does not read ${other}` };
    }
    if (size > MAX_SOURCE_BYTES) return tooLarge(file, stamp, language);
    let content: Uint8Array;
    try {
      content = await this.tree.read(file);
    } catch (error) {
      if (error instanceof CulpritError) throw error;
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      return { file, stamp: TRY_AGAIN, reason: 'it cannot be read', warning: unreadableWarning(file, error) };
    }
    if (content.length > MAX_SOURCE_BYTES) return tooLarge(file, stamp, language);
    content = selfDescribing(content, encodings);
    const relativePath = splitWorkspaceFile(this.roots, file)?.relativePath ?? file;
    if (isBuildOutput(relativePath, () => decodeSource(content).text)) return { file, stamp };
    const hash = contentHash(`${language.name} ${tellingPartOf(file, language)}\n`, content);
    if (previous?.hash === hash) return { ...previous, stamp };
    const known = this.parses.get(hash);
    return known ? { file, stamp, hash, parsed: known } : this.parse({ file, stamp, hash }, content);
  }

  private async parse(read: { file: string; stamp: string; hash: string }, content: Uint8Array): Promise<SourceRecord> {
    const { file, hash } = read;
    const outcome = await this.analysis.analyze({ kind: 'parse', file, bytes: content });
    if ('problem' in outcome) {
      return { ...(outcome.isLasting ? read : { file, stamp: TRY_AGAIN }), ...skipped(file, outcome.problem) };
    }
    if (outcome.bytes.length === 0) return read;
    const parsed = new ParsedSource(hash, new Sections(outcome.bytes));
    this.parses.add(parsed);
    if (parsed.isSearched) this.parsedFiles++;
    return { ...read, parsed };
  }
}

/** The part of a path on which the file's facts depend. */
function tellingPartOf(file: string, language: Language): string {
  if (!isSourceLanguage(language)) return file;
  return language.factsDependOnFileName ? posix.basename(file) : '';
}

/** A resource of that size is data, which nobody expects to be searched. */
function tooLarge(file: string, stamp: string, language: Language): SourceRecord {
  const { reason, warning } = skipped(file, `it is larger than the limit of ${MAX_SOURCE_MEGABYTES} MB`);
  return { file, stamp, reason, ...(isSourceLanguage(language) && { warning }) };
}

function skipped(file: string, reason: string): Pick<SourceRecord, 'reason' | 'warning'> {
  return { reason, warning: `Skipped ${file}: ${reason}. Exclude it to silence this warning.` };
}
