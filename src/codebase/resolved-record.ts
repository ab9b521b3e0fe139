import type { ResolvedDetails } from '../facts/details';
import type { FieldAccess, MethodEdge, Supertype } from '../facts/edges';
import type { Outline } from '../facts/outline';
import type { ResolvedFile } from '../facts/resolved-file';
import type { ResourceEntry } from '../facts/resources';
import { languageOf } from '../languages/languages';
import { NO_LINKS, type Links } from './analysis/links';
import { isTestFile } from './files/path-rules';
import type { Members } from './graph/members';
import type { ParsedRecord } from './source-record';

/** A record in the words of the facts. */
export class ResolvedRecord implements ResolvedFile {
  readonly file: string;
  private readonly links: Links;

  constructor(
    private readonly record: ParsedRecord,
    private readonly members: Members,
  ) {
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

  get edges(): MethodEdge[] {
    return [...this.links.edges('Calls'), ...this.links.edges('OverriddenBy')].flatMap((edge): MethodEdge[] => {
      const isCall = edge.table === 'Calls';
      const from = this.members.method(isCall ? edge.from : edge.to);
      const to = this.members.method(isCall ? edge.to : edge.from);
      if (from?.file !== this.file || !to) return [];
      return [
        {
          kind: isCall ? 'calls' : 'overrides',
          from: from.outline.key,
          to: { file: to.file, key: to.outline.key },
          line: from.startLine + edge.lineOffset,
          certainty: edge.guessed ? 'guessed' : 'exact',
        },
      ];
    });
  }

  get fieldAccesses(): FieldAccess[] {
    return [...this.links.edges('Reads'), ...this.links.edges('Writes')].flatMap((edge): FieldAccess[] => {
      const [from, field] = [this.members.method(edge.from), this.members.field(edge.to)];
      const kind = edge.table === 'Reads' ? 'reads' : 'writes';
      return from && field ? [{ kind, from: from.outline.key, field, line: from.startLine + edge.lineOffset }] : [];
    });
  }
}
