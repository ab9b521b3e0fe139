import type { ResolvedDetails } from '../facts/details';
import type { Supertype } from '../facts/edges';
import type { Outline } from '../facts/outline';
import type { ResolvedFile } from '../facts/resolved-file';
import type { ResourceEntry } from '../facts/resources';
import { languageOf } from '../languages/languages';
import { NO_LINKS, type Links } from './analysis/links';
import { isTestFile } from './files/path-rules';
import type { ParsedRecord } from './source-record';

/** A record in the words of the facts. */
export class ResolvedRecord implements ResolvedFile {
  readonly file: string;
  private readonly links: Links;

  constructor(private readonly record: ParsedRecord) {
    this.file = record.file;
    this.links = record.links ?? NO_LINKS;
  }

  get language(): string {
    return languageOf(this.file)!.name;
  }

  get isTest(): boolean {
    return isTestFile(this.file);
  }

  get outline(): Outline {
    return this.record.parsed.outline;
  }

  get details(): ResolvedDetails {
    return this.links.details;
  }

  get supertypes(): readonly Supertype[] {
    return this.links.supertypes;
  }

  get entries(): readonly ResourceEntry[] {
    return this.record.parsed.entries;
  }
}
