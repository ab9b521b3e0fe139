import iconv from 'iconv-lite';
import { isUtf8 } from 'node:buffer';

export type SourceEncoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252' | 'latin1';

export interface SourceText {
  /** Without the byte order mark. Line ends are as they were saved. */
  text: string;
  encoding: SourceEncoding;
  hasBom: boolean;
}

const BYTE_ORDER_MARKS: [SourceEncoding, number[]][] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];
const UNASSIGNED_IN_WINDOWS_1252 = [0x81, 0x8d, 0x8f, 0x90, 0x9d];

/** Reads a source file in whichever usual encoding it was saved. */
export function decodeSource(bytes: Uint8Array): SourceText {
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte));
  const encoding = marked?.[0] ?? guessEncoding(bytes);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return { text: iconv.decode(buffer, encoding), encoding, hasBom: marked !== undefined };
}

/** The inverse of `decodeSource`. A character that the encoding lacks is written as a Java `\u` escape. */
export function encodeSource({ text, encoding, hasBom }: SourceText): Uint8Array {
  if (encoding.startsWith('utf')) return iconv.encode(text, encoding, { addBOM: hasBom });
  const escaped = text.replace(/[\u0080-\uffff]/g, (character) =>
    iconv.decode(iconv.encode(character, encoding), encoding) === character
      ? character
      : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return iconv.encode(escaped, encoding);
}

/** Java ends a line at a lone CR, but the grammar does not. Offsets stay the same. */
export function withoutLoneCarriageReturns(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

function guessEncoding(bytes: Uint8Array): SourceEncoding {
  // Source starts with ASCII, which UTF-16 writes with a zero in every other byte.
  if (bytes[0] && bytes[1] === 0 && bytes[2] && bytes[3] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1] && bytes[2] === 0 && bytes[3]) return 'utf-16be';
  if (isUtf8(bytes)) return 'utf-8';
  // Latin-1 has a character for every byte, so that writing the text back loses nothing.
  return UNASSIGNED_IN_WINDOWS_1252.some((byte) => bytes.includes(byte)) ? 'latin1' : 'windows-1252';
}
