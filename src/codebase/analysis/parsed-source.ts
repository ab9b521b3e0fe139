import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { Details } from '../../facts/details';
import type { Outline } from '../../facts/outline';
import type { ResourceEntry, ResourceFacts } from '../../facts/resources';
import type { Declarations, FileFacts } from '../../languages/jvm/facts';
import { joinSections, jsonIn, splitSections, textIn } from '../cache/sections';
import { TermBlock } from '../text/term-block';
import { outlineFromJson, outlineToJson } from './outline-rows';

const Section = { text: 0, outline: 1, terms: 2, declarations: 3, bodies: 4, entries: 5 } as const;
const EMPTY = new Uint8Array();

const FASTEST_COMPRESSION = { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 16 };

/**
 * All that follows from one file's content, in one buffer. Each part is unpacked when it is asked for. The text and
 * the bodies are compressed; the parts that are read for all files at once are not.
 */
export class ParsedSource {
  private readonly sections: Uint8Array[];
  private unpackedOutline?: Outline;
  private unpackedTerms?: TermBlock;
  private unpackedEntries?: ResourceEntry[];

  constructor(
    readonly hash: string,
    readonly bytes: Uint8Array,
  ) {
    this.sections = splitSections(bytes);
  }

  /** It has declarations and bodies, which a resource has not. */
  get isCode(): boolean {
    return this.packedDeclarations.length > 0;
  }

  /** It has terms, as all code does, and a resource with places. */
  get isSearched(): boolean {
    return this.sections[Section.terms]!.length > 0;
  }

  /** The text is kept so that a snapshot's offsets hold after the file has changed on disk. */
  get text(): string {
    return expand(this.sections[Section.text]!);
  }

  get outline(): Outline {
    return (this.unpackedOutline ??= outlineFromJson(textIn(this.sections[Section.outline]!)));
  }

  get terms(): TermBlock {
    return (this.unpackedTerms ??= TermBlock.decode(this.sections[Section.terms]!));
  }

  get entries(): ResourceEntry[] {
    return (this.unpackedEntries ??= jsonIn(this.sections[Section.entries]!, []));
  }

  get packedDeclarations(): Uint8Array {
    return this.sections[Section.declarations]!;
  }

  get packedBodies(): Uint8Array {
    return this.sections[Section.bodies]!;
  }
}

export function encodeResource(
  text: string,
  { outline, entries }: ResourceFacts,
  terms: TermBlock | undefined,
): Uint8Array<ArrayBuffer> {
  const [packedOutline, packedEntries] = [Buffer.from(outlineToJson(outline)), Buffer.from(JSON.stringify(entries))];
  return joinSections([compress(text), packedOutline, terms?.encode() ?? EMPTY, EMPTY, EMPTY, packedEntries]);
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
    compress(text),
    Buffer.from(outlineToJson(outline)),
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
  return brotliDecompressSync(packed).toString();
}
