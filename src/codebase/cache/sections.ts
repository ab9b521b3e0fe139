const ALIGNMENT = 8;
const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT;

const padded = (length: number): number => Math.ceil(length / ALIGNMENT) * ALIGNMENT;

/** Puts binary sections in one buffer: their count, their lengths, then each on an 8-byte boundary. */
export function joinSections(sections: readonly ArrayBufferView[]): Uint8Array<ArrayBuffer> {
  const header = Uint32Array.from([sections.length, ...sections.map(({ byteLength }) => byteLength)]);
  const parts = [header, ...sections];
  const joined = new Uint8Array(parts.reduce((sum, { byteLength }) => sum + padded(byteLength), 0));
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    joined.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += padded(byteLength);
  }
  return joined;
}

/** The inverse of `joinSections`. The sections are views, which `integersIn` and `doublesIn` read without a copy. */
export function splitSections(joined: Uint8Array): Uint8Array[] {
  const bytes = joined.byteOffset % ALIGNMENT === 0 ? joined : new Uint8Array(joined);
  const count = new Uint32Array(bytes.buffer, bytes.byteOffset, 1)[0]!;
  let offset = bytes.byteOffset + padded((count + 1) * WORD_BYTES);
  const sections: Uint8Array[] = [];
  for (const length of new Uint32Array(bytes.buffer, bytes.byteOffset + WORD_BYTES, count)) {
    sections.push(new Uint8Array(bytes.buffer, offset, length));
    offset += padded(length);
  }
  return sections;
}

export function integersIn({ buffer, byteOffset, length }: Uint8Array): Uint32Array {
  return new Uint32Array(buffer, byteOffset, length / WORD_BYTES);
}

export function doublesIn({ buffer, byteOffset, length }: Uint8Array): Float64Array {
  return new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT);
}

export function textIn({ buffer, byteOffset, length }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, length).toString();
}

export function jsonIn<Content>(section: Uint8Array, ifEmpty: Content): Content {
  return section.length === 0 ? ifEmpty : (JSON.parse(textIn(section)) as Content);
}
