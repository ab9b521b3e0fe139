import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { Details } from '../../facts/details';
import type { ResourceEntry, ResourceFacts } from '../../facts/resources';
import type { Declarations, FileFacts } from '../../languages/jvm/facts';
import type { Blob } from '../cache/packs';
import { EMPTY, joinSections, jsonIn, textIn, type Sections } from '../cache/sections';
import { TermBlock } from '../text/term-block';
import { encodeOutline, OUTLINE_SECTIONS, RESIDENT_OUTLINE_SECTIONS, StoredOutline } from './stored-outline';

/** Those of the outline come first. */
enum Section {
  Text = OUTLINE_SECTIONS,
  Terms = OUTLINE_SECTIONS + 1,
  Declarations = OUTLINE_SECTIONS + 2,
  Bodies = OUTLINE_SECTIONS + 3,
  Entries = OUTLINE_SECTIONS + 4,
}

const FASTEST_COMPRESSION = { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 16 };

/** All that follows from one file's content. Each part is read and unpacked when it is asked for. */
export class ParsedSource implements Blob {
  readonly residentSections = RESIDENT_OUTLINE_SECTIONS;
  private unpackedOutline?: StoredOutline;
  private unpackedEntries?: ResourceEntry[];

  constructor(
    readonly hash: string,
    readonly sections: Sections,
  ) {}

  /** It has declarations and bodies, which a resource has not. */
  get isCode(): boolean {
    return this.sections.sizeOf(Section.Declarations) > 0;
  }

  /** It has terms, as all code does, and a resource with places. */
  get isSearched(): boolean {
    return this.sections.sizeOf(Section.Terms) > 0;
  }

  /** The text is kept so that a snapshot's offsets hold after the file has changed on disk. */
  get text(): string {
    return expand(this.sections.at(Section.Text));
  }

  get outline(): StoredOutline {
    return (this.unpackedOutline ??= new StoredOutline(this.sections));
  }

  get terms(): TermBlock {
    return TermBlock.decode(this.sections.at(Section.Terms));
  }

  get entries(): ResourceEntry[] {
    return (this.unpackedEntries ??= jsonIn(this.sections.at(Section.Entries), []));
  }

  get packedDeclarations(): Uint8Array {
    return this.sections.at(Section.Declarations);
  }

  get packedBodies(): Uint8Array {
    return this.sections.at(Section.Bodies);
  }
}

export function encodeResource(
  text: string,
  { outline, entries }: ResourceFacts,
  terms: TermBlock | undefined,
): Uint8Array<ArrayBuffer> {
  const packedEntries = Buffer.from(JSON.stringify(entries));
  return joinSections([
    ...encodeOutline(outline),
    compress(text),
    terms?.encode() ?? EMPTY,
    EMPTY,
    EMPTY,
    packedEntries,
  ]);
}

export function encodeCode(
  text: string,
  { outline, declarations, bodies, details }: FileFacts,
  terms: TermBlock,
): Uint8Array<ArrayBuffer> {
  const startLines = outline.methods.map(({ key, startLine }) => [key, startLine]);
  // A first line of JSON goes before each long string, which JSON would have to escape.
  const { unit, ...heading } = declarations;
  return joinSections([
    ...encodeOutline(outline),
    compress(text),
    terms.encode(),
    Buffer.from(`${JSON.stringify(heading)}\n${unit}`),
    compress(`${JSON.stringify([startLines, details])}\n${bodies}`),
    EMPTY,
  ]);
}

export function unpackDeclarations(packed: Uint8Array): Declarations {
  const [heading, unit] = splitFirstLine<Omit<Declarations, 'unit'>>(textIn(packed));
  return { ...heading, unit };
}

/** `startLines` has the first line of each method, by key. */
export function unpackBodies(
  packed: Uint8Array,
): Pick<FileFacts, 'bodies' | 'details'> & { startLines: Map<string, number> } {
  const [[startLines, details], bodies] = splitFirstLine<[[string, number][], Details]>(expand(packed));
  return { bodies, details, startLines: new Map(startLines) };
}

function splitFirstLine<First>(text: string): [First, string] {
  const end = text.indexOf('\n');
  return [JSON.parse(text.slice(0, end)) as First, text.slice(end + 1)];
}

function compress(text: string): Uint8Array {
  return brotliCompressSync(text, { params: FASTEST_COMPRESSION });
}

function expand(packed: Uint8Array): string {
  // Room for the whole text at once spares a buffer and a call for each 16 KB.
  return brotliDecompressSync(packed, { chunkSize: packed.length * 5 + 64 }).toString();
}
