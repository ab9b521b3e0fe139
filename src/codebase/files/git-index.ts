import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Of SHA-1 and of SHA-256. The index does not say which it uses, but its entries fit only one. */
const HASH_LENGTHS = [20, 32];
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;
const NAME_LENGTH_MASK = 0xfff;

/**
 * The paths in a git index of version 2, 3 or 4, as gitformat-index(5) lays it out. It is read here and not by git,
 * which may be missing and may not be run in an untrusted workspace. A damaged index lists nothing.
 */
export function readGitIndex(path: string): string[] {
  const bytes = readFileSync(path);
  for (const hashLength of HASH_LENGTHS) {
    const { names, end } = readEntries(bytes, hashLength) ?? {};
    if (!names || !end) continue;
    // A split index holds only the recent changes, and names the file that has the rest.
    const isSplit = bytes.toString('latin1', end, end + 4) === 'link';
    const shared = join(dirname(path), `sharedindex.${bytes.toString('hex', end + 8, end + 8 + hashLength)}`);
    return isSplit ? names.concat(readEntries(readFileSync(shared), hashLength)?.names ?? []) : names;
  }
  return [];
}

function readEntries(bytes: Buffer, hashLength: number): { names: string[]; end: number } | undefined {
  if (bytes.length < HEADER_BYTES || bytes.toString('latin1', 0, 4) !== 'DIRC') return undefined;
  const isCompressed = bytes.readUInt32BE(4) === 4;
  const names: string[] = [];
  let name: Buffer = Buffer.alloc(0);
  let at = HEADER_BYTES;
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const start = at;
    at += STAT_BYTES + hashLength;
    if (at + 2 > bytes.length) return undefined;
    const flags = bytes.readUInt16BE(at);
    at += flags & HAS_MORE_FLAGS ? 4 : 2;
    // Version 4 says how many bytes to drop from the name before, in seven bits to a byte.
    let dropped = -1;
    for (let byte = 0x80; isCompressed && byte & 0x80;) {
      byte = bytes[at++] ?? 0;
      dropped = (dropped + 1) * 0x80 + (byte & 0x7f);
    }
    const end = bytes.indexOf(0, at);
    const own = bytes.subarray(at, end);
    name = isCompressed ? Buffer.concat([name.subarray(0, name.length - dropped), own]) : own;
    if (end < 0 || Math.min(name.length, NAME_LENGTH_MASK) !== (flags & NAME_LENGTH_MASK)) return undefined;
    names.push(name.toString());
    at = isCompressed ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return { names, end: at };
}
