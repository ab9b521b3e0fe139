import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { FileFacts } from '../../java/facts';
import type { MethodOutline, Outline } from '../../java/outline';
import { joinSections, splitSections } from '../cache/sections';
import type { FileField, MethodField } from '../codebase';
import { decodeTermBlock, encodeTermBlock, type TermBlock } from '../text/term-block';
import type { TermCounter, TextDocument } from '../text/term-counter';

const Section = { text: 0, outline: 1, declarations: 2, bodies: 3, terms: 4 } as const;

const FASTEST_COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 16 } };

/** The fields of a file's term block, in order. The path is not among them, so that a renamed file is not read again. */
export const CONTENT_FIELDS: readonly (MethodField | FileField)[] = [
  'name',
  'body',
  'doc',
  'literals',
  'text',
  'typeNames',
];

/** What resolving a file needs besides the project's declarations. */
export interface Bodies {
  bodies: FileFacts['bodies'];
  /** By method key. */
  startLines: [string, number][];
}

/** All that follows from one file's content. It stays compressed, and each part is unpacked when it is asked for. */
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
    return (this.unpackedOutline ??= unpack<Outline>(this.sections[Section.outline]!));
  }

  get terms(): TermBlock {
    return (this.unpackedTerms ??= decodeTermBlock(this.sections[Section.terms]!));
  }

  get packedDeclarations(): Uint8Array {
    return this.sections[Section.declarations]!;
  }

  get packedBodies(): Uint8Array {
    return this.sections[Section.bodies]!;
  }
}

/** A message bundle has only its text. */
export function encodeBundle(text: string): Uint8Array {
  return joinSections([compress(text)]);
}

export function encodeJava(
  text: string,
  { outline, declarations, bodies }: FileFacts,
  counter: TermCounter,
): Uint8Array {
  const startLines = outline.methods.map(({ key, startLine }): [string, number] => [key, startLine]);
  const terms = counter.count(
    text,
    CONTENT_FIELDS.map((field) => documentsOf(field, text, outline)),
  );
  return joinSections([
    compress(text),
    compress(JSON.stringify(outline)),
    compress(JSON.stringify(declarations)),
    compress(JSON.stringify({ bodies, startLines } satisfies Bodies)),
    encodeTermBlock(terms),
  ]);
}

export function unpack<Value>(packed: Uint8Array): Value {
  return JSON.parse(expand(packed)) as Value;
}

function documentsOf(field: MethodField | FileField, text: string, { methods, types }: Outline): TextDocument[] {
  if (field === 'name') return methods.map(searchName);
  if (field === 'body') return methods.map(({ start, end }) => ({ start, end }));
  if (field === 'doc') return methods.map(({ docStart, start }) => ({ start: docStart, end: start }));
  if (field === 'literals') return methods.map(({ literals }) => literals.map((literal) => literal.text).join('\n'));
  return [field === 'text' ? { start: 0, end: text.length } : types.map(({ name }) => lastSegment(name)).join(' ')];
}

/** A constructor or initializer goes by its class's name, as it does in source. */
function searchName({ simpleName, typeName }: MethodOutline): string {
  return simpleName.startsWith('<') ? lastSegment(typeName) : simpleName;
}

export function lastSegment(typeName: string): string {
  return typeName.slice(typeName.lastIndexOf('.') + 1);
}

function compress(text: string): Uint8Array {
  return brotliCompressSync(text, FASTEST_COMPRESSION);
}

function expand(packed: Uint8Array): string {
  return brotliDecompressSync(packed).toString();
}
