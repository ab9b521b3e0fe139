import { createHash } from 'node:crypto';

/** Names content in the cache and shows that it is intact. */
export function contentHash(...parts: (string | Uint8Array)[]): string {
  return hashOfParts(parts);
}

export function hashOfParts(parts: Iterable<string | Uint8Array>): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex').slice(0, 32);
}

/**
 * A 53-bit number that stands for a string, so that workers agree on the numbers of terms and graph nodes without
 * sharing a dictionary. Among 200,000 strings the odds that any two collide are 1 in 450,000.
 */
export function fingerprint(text: string): number {
  let low = 0x811c9dc5 | 0;
  let high = 0x27d4eb2f;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x9e3779b1);
    high = Math.imul(high ^ code, 0x85ebca77);
    low ^= low >>> 15;
    high ^= high >>> 13;
  }
  return (Math.imul(high, 0xc2b2ae3d) >>> 11) * 2 ** 32 + (low >>> 0);
}

/** One fingerprint for two, whose order counts. */
export function paired(first: number, second: number): number {
  const low = (first | 0) + Math.imul(second, 0x9e3779b1);
  const high = ((first / 2 ** 32) | 0) + Math.imul(second / 2 ** 32, 0x85ebca77);
  return (high & (2 ** 21 - 1)) * 2 ** 32 + (low >>> 0);
}
