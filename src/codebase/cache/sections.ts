const ALIGNMENT = 8;
const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT;
export const EMPTY = new Uint8Array();

const padded = (length: number): number => Math.ceil(length / ALIGNMENT) * ALIGNMENT;
const headerBytes = (count: number): number => padded((count + 1) * WORD_BYTES);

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

/** Gives the bytes between two offsets, on an 8-byte boundary if the first offset is on one. */
export type ReadRange = (start: number, end: number) => Uint8Array;

/**
 * The inverse of `joinSections`. Only the `head` need be in memory, and `readTail` counts from its end. Sections are
 * views, which `integersIn` and `doublesIn` read without a copy.
 */
export class Sections {
  private readonly head: Uint8Array;
  private readonly sizes: Uint32Array;
  /** Where each section starts, and where the last ends. */
  private readonly starts: number[];

  constructor(
    head: Uint8Array,
    private readonly readTail?: ReadRange,
  ) {
    this.head = head.byteOffset % ALIGNMENT === 0 ? head : new Uint8Array(head);
    const { buffer, byteOffset } = this.head;
    this.sizes = new Uint32Array(buffer, byteOffset + WORD_BYTES, countIn(this.head));
    let start = headerBytes(this.sizes.length);
    this.starts = [start];
    for (let index = 0; index < this.sizes.length; index++) this.starts.push((start += padded(this.sizes[index]!)));
  }

  /** Reads no more than the table of sizes. */
  static lazily(read: ReadRange): Sections {
    const header = read(0, headerBytes(countIn(read(0, WORD_BYTES))));
    return new Sections(header, (start, end) => read(header.length + start, header.length + end));
  }

  get byteLength(): number {
    return this.starts.at(-1)!;
  }

  sizeOf(index: number): number {
    return this.sizes[index]!;
  }

  /** A section, or a part of it. */
  at(index: number, start = 0, end = this.sizeOf(index)): Uint8Array {
    return start === end ? EMPTY : this.range(this.starts[index]! + start, this.starts[index]! + end);
  }

  /** The same with its first `count` sections in memory. */
  withHead(count: number): Sections {
    const cut = this.starts[count]!;
    return new Sections(this.range(0, cut), (start, end) => this.range(cut + start, cut + end));
  }

  /** The bytes up to the end of the first `count` sections, and those after. */
  cutAfter(count: number): [head: Uint8Array, tail: Uint8Array] {
    return [this.range(0, this.starts[count]!), this.range(this.starts[count]!, this.byteLength)];
  }

  private range(start: number, end: number): Uint8Array {
    const { length } = this.head;
    if (end <= length) return this.head.subarray(start, end);
    if (start >= length) return this.readTail!(start - length, end - length);
    const joined = new Uint8Array(end - start);
    joined.set(this.head.subarray(start));
    joined.set(this.readTail!(0, end - length), length - start);
    return joined;
  }
}

function countIn({ buffer, byteOffset }: Uint8Array): number {
  return new Uint32Array(buffer, byteOffset, 1)[0]!;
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
