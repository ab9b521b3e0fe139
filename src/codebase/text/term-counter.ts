import { COUNT_BITS, MAX_COUNT, TermBlock, type FieldCounts } from './term-block';
import { TERMS_END, TERMS_START, WordTable } from './word-table';

/** Text of its own, or a part of the file's text that does not cut through a word. */
export type TextDocument = string | { start: number; end: number };

/** Everything beyond ASCII counts as part of a word here; `termsOf` then makes the finer cuts. */
const IS_WORD_CHARACTER = new Uint8Array(2 ** 16).fill(1);
for (let code = 0; code < 128; code++) IS_WORD_CHARACTER[code] = Number(/\w/.test(String.fromCharCode(code)));

/** Counts what `termsOf` finds in documents. It reads a file's text once, however many documents overlap in it. */
export class TermCounter {
  private readonly words = new WordTable();
  /** The terms of the block at hand in order, and the offset of each in its text. */
  private stream: Int32Array = new Int32Array(1024);
  private offsets: Int32Array = new Int32Array(1024);
  private streamLength = 0;
  /** By term: its count in the document at hand, and its place in the block at hand plus 1. */
  private counts: Int32Array = new Int32Array(0);
  private places: Int32Array = new Int32Array(0);
  private entries: Int32Array = new Int32Array(0);

  /** `fields` lists the documents of each field. */
  count(fileText: string, fields: readonly (readonly TextDocument[])[]): TermBlock {
    this.streamLength = 0;
    const fileEnd = this.scan(fileText);
    const spans = fields.map((documents) =>
      documents.map((document): [number, number] =>
        typeof document === 'string'
          ? [this.streamLength, this.scan(document)]
          : [this.firstAt(document.start, fileEnd), this.firstAt(document.end, fileEnd)],
      ),
    );
    this.counts = withRoom(this.counts, this.words.terms.size);
    this.places = withRoom(this.places, this.words.terms.size);
    const blockTerms: number[] = [];
    const counted = spans.map((documents) => this.countField(documents, blockTerms));
    const terms = new Float64Array(blockTerms.length);
    for (let place = 0; place < terms.length; place++) {
      terms[place] = this.words.terms.keyOf(blockTerms[place]!);
      this.places[blockTerms[place]!] = 0;
    }
    return TermBlock.of(terms, counted);
  }

  /** Appends the terms of `text` to the stream, and returns the stream's length. */
  private scan(text: string): number {
    const { length } = text;
    for (let end = 0; end < length; end++) {
      let code = text.charCodeAt(end);
      if (IS_WORD_CHARACTER[code] === 0) continue;
      const start = end;
      let low = 0;
      let high = 0x811c9dc5 | 0;
      do {
        low = Math.imul(low + code, 0x9e3779b1);
        high = Math.imul(high ^ code, 0x01000193);
      } while (++end < length && IS_WORD_CHARACTER[(code = text.charCodeAt(end))] === 1);
      this.append(this.words.lookUp(low, high, text, start, end), start);
    }
    return this.streamLength;
  }

  private append(slot: number, offset: number): void {
    const { slots, wordTerms } = this.words;
    for (let index = slots[slot + TERMS_START]!, end = slots[slot + TERMS_END]!; index < end; index++) {
      if (this.streamLength === this.stream.length) {
        this.stream = withRoom(this.stream, this.streamLength + 1);
        this.offsets = withRoom(this.offsets, this.streamLength + 1);
      }
      this.offsets[this.streamLength] = offset;
      this.stream[this.streamLength++] = wordTerms[index]!;
    }
  }

  /** The place in the stream of the file's first term at or after `offset`. */
  private firstAt(offset: number, fileEnd: number): number {
    let low = 0;
    for (let high = fileEnd; low < high;) {
      const middle = (low + high) >> 1;
      if (this.offsets[middle]! < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private countField(spans: readonly [number, number][], blockTerms: number[]): FieldCounts {
    const lengths = new Uint32Array(spans.length);
    const ends = new Uint32Array(spans.length);
    let entryCount = 0;
    spans.forEach(([start, end], document) => {
      this.entries = withRoom(this.entries, entryCount + end - start);
      lengths[document] = end - start;
      ends[document] = entryCount = this.countDocument(start, end, entryCount, blockTerms);
    });
    return { lengths, ends, entries: new Uint32Array(this.entries.subarray(0, entryCount)) };
  }

  /** Writes an entry for each distinct term from `firstEntry` on, and returns where they end. */
  private countDocument(start: number, end: number, firstEntry: number, blockTerms: number[]): number {
    const { stream, counts, places, entries } = this;
    let entryCount = firstEntry;
    for (let index = start; index < end; index++) {
      if (counts[stream[index]!]!++ === 0) entries[entryCount++] = stream[index]!;
    }
    for (let entry = firstEntry; entry < entryCount; entry++) {
      const term = entries[entry]!;
      if (places[term] === 0) places[term] = blockTerms.push(term);
      entries[entry] = ((places[term]! - 1) << COUNT_BITS) | Math.min(counts[term]!, MAX_COUNT);
      counts[term] = 0;
    }
    return entryCount;
  }
}

function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(length * 2);
  larger.set(array);
  return larger;
}
