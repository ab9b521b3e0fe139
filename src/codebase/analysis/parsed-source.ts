import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { Bodies, Declarations, FileFacts } from '../../languages/jvm/facts';
import type { Outline } from '../../facts/outline';
import { joinSections, splitSections } from '../cache/sections';
import { TermBlock } from '../text/term-block';
import { outlineFromJson, outlineToJson } from './outline-rows';

const Section = { text: 0, outline: 1, declarations: 2, bodies: 3, terms: 4 } as const;

const FASTEST_COMPRESSION = { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 16 };

/**
 * All that follows from one file's content, in one buffer. Each part is unpacked when it is asked for. The text and
 * the bodies are compressed; the parts that are read for all files at once are not.
 */
export class ParsedSource {
  private readonly sections: Uint8Array[];
  private unpackedOutline?: Outline;
  private unpackedTerms?: TermBlock;

  constructor(
    readonly hash: string,
    readonly bytes: Uint8Array,
  ) {
    this.sections = splitSections(bytes);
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

  get packedDeclarations(): Uint8Array {
    return this.sections[Section.declarations]!;
  }

  get packedBodies(): Uint8Array {
    return this.sections[Section.bodies]!;
  }
}

/** A message bundle has only its text. */
export function encodeBundle(text: string): Uint8Array<ArrayBuffer> {
  return joinSections([compress(text)]);
}

export function encodeJava(
  text: string,
  { outline, declarations, bodies }: FileFacts,
  terms: TermBlock,
): Uint8Array<ArrayBuffer> {
  const startLines = outline.methods.map(({ key, startLine }) => [key, startLine]);
  // A first line of JSON goes before each long string, which JSON would have to escape.
  const { unit, ...heading } = declarations;
  return joinSections([
    compress(text),
    Buffer.from(outlineToJson(outline)),
    Buffer.from(`${JSON.stringify(heading)}\n${unit}`),
    compress(`${JSON.stringify(startLines)}\n${bodies}`),
    terms.encode(),
  ]);
}

export function unpackDeclarations(packed: Uint8Array): Declarations {
  const [heading, unit] = splitFirstLine<Omit<Declarations, 'unit'>>(textIn(packed));
  return { ...heading, unit };
}

/** `startLines` has the first line of each method, by key. */
export function unpackBodies(packed: Uint8Array): { bodies: Bodies; startLines: Map<string, number> } {
  const [startLines, bodies] = splitFirstLine<[string, number][]>(expand(packed));
  return { bodies, startLines: new Map(startLines) };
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

function textIn({ buffer, byteOffset, length }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, length).toString();
}
