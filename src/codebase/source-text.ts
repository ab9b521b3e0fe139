import iconv from 'iconv-lite';
import { isAscii, isUtf8 } from 'node:buffer';

export interface SourceText {
  /** Without the byte order mark. Line ends are as they were saved. */
  text: string;
  /** By VS Code's name for it, except that the UTF ones have their hyphen. */
  encoding: string;
  hasBom: boolean;
}

const BYTE_ORDER_MARKS: [string, number[]][] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];
const UNASSIGNED_IN_WINDOWS_1252 = [0x81, 0x8d, 0x8f, 0x90, 0x9d];
const OTHER_NAMES: [RegExp, string][] = [
  [/^utf8(bom)?$/, 'utf-8'],
  [/^(sjis|windows31j|(ms|cp|windows)932)$/, 'shiftjis'],
  [/^(gb2312|(ms|cp|windows)936)$/, 'gbk'],
  [/^(ms|cp|windows)949$/, 'euckr'],
  [/^(big5|(ms|windows)950)$/, 'cp950'],
  [/^latin1$/, 'iso88591'],
  [/^cp(125\d)$/, 'windows$1'],
];
/**
 * The bytes of everyday characters, in the two encodings that are recognized without a declaration.
 * Western text has no two such pairs in a row.
 */
const EVERYDAY_CHARACTERS = { shiftjis: /(?:[\x81-\x9f][\x40-\xfc])+/g, gbk: /(?:[\xa1-\xf7][\xa1-\xfe])+/g };
const LEAST_EVERYDAY_SHARE = 0.7;

/** The encoding that a build, an editor or a user means, if it can be read and keeps ASCII as it is. */
export function encodingNamed(name: string): string | undefined {
  const plain = name.toLowerCase().replace(/[^a-z\d]/g, '');
  const encoding = OTHER_NAMES.reduce((known, [other, usual]) => known.replace(other, usual), plain);
  return iconv.encodingExists(encoding) && iconv.decode(Buffer.from('a+{'), encoding) === 'a+{' ? encoding : undefined;
}

/** Reads a source file in the first declared encoding that fits its bytes, or else in the one that they suggest. */
export function decodeSource(bytes: Uint8Array, declared: readonly string[] = []): SourceText {
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte));
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = marked?.[0] ?? chooseEncoding(buffer, declared);
  return { text: iconv.decode(buffer, encoding), encoding, hasBom: marked !== undefined };
}

/** Bytes that `decodeSource` reads rightly without being told what is declared. */
export function selfDescribing(bytes: Uint8Array, declared: readonly string[] = []): Uint8Array {
  return declared.length === 0 || isUtf8(bytes) ? bytes : Buffer.from(decodeSource(bytes, declared).text);
}

/** The inverse of `decodeSource`. */
export function encodeSource({ text, encoding, hasBom }: SourceText): Uint8Array {
  return iconv.encode(encoding.startsWith('utf') ? text : withEscapes(text, encoding), encoding, { addBOM: hasBom });
}

/** Writes each character that an encoding lacks as a `\u` escape. */
export function withEscapes(text: string, encoding: string): string {
  return text.replace(/[\u0080-\uffff]/g, (character) =>
    iconv.decode(iconv.encode(character, encoding), encoding) === character
      ? character
      : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Java ends a line at a lone CR, but the grammar does not. Offsets stay the same. */
export function withoutLoneCarriageReturns(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

function chooseEncoding(bytes: Buffer, declared: readonly string[]): string {
  // Source starts with ASCII, which UTF-16 writes with a zero in every other byte.
  if (bytes[0] && bytes[1] === 0 && bytes[2] && bytes[3] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1] && bytes[2] === 0 && bytes[3]) return 'utf-16be';
  if (declared[0] && isAscii(bytes)) return declared[0];
  // Other encodings hardly ever form valid UTF-8, so this outweighs a declaration.
  if (isUtf8(bytes)) return 'utf-8';
  const fitting = declared.find((encoding) => !iconv.decode(bytes, encoding).includes('\ufffd'));
  // Latin-1 has a character for every byte, so that writing the text back loses nothing.
  const western = UNASSIGNED_IN_WINDOWS_1252.some((byte) => bytes.includes(byte)) ? 'iso88591' : 'windows1252';
  return fitting ?? eastAsianEncoding(bytes) ?? western;
}

function eastAsianEncoding(bytes: Buffer): string | undefined {
  const text = bytes.toString('latin1');
  const highBytes = (part: string): number => part.replace(/[^\x80-\xff]/g, '').length;
  return Object.entries(EVERYDAY_CHARACTERS).find(([encoding, everyday]) => {
    const runs = text.match(everyday) ?? [];
    return (
      runs.some((run) => run.length > 2) &&
      highBytes(runs.join('')) >= LEAST_EVERYDAY_SHARE * highBytes(text) &&
      iconv.encode(iconv.decode(bytes, encoding), encoding).equals(bytes)
    );
  })?.[0];
}
