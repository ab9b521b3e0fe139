import type { TextField } from '../codebase';
import { fingerprint } from '../fingerprint';
import { Numbering } from './numbering';
import { COUNT_BITS, MAX_COUNT, type FieldCounts, type TermBlock } from './term-block';

/** Numbers the terms of all blocks. It outlives snapshots, so that after an edit only the new block is looked up. */
export class Vocabulary {
  readonly terms = new Numbering();
  private readonly numbersByBlock = new WeakMap<TermBlock, Uint32Array>();

  numbersOf(block: TermBlock): Uint32Array {
    let numbers = this.numbersByBlock.get(block);
    if (!numbers) {
      numbers = new Uint32Array(block.terms.length);
      for (let place = 0; place < numbers.length; place++) numbers[place] = this.terms.add(block.terms[place]!);
      this.numbersByBlock.set(block, numbers);
    }
    return numbers;
  }
}

/** One field of consecutive blocks, turned by a counting sort from terms by document into documents by term. */
export class InvertedField implements TextField {
  readonly lengths: Uint32Array;
  /** Where each term's postings start, and at the end their total. */
  private readonly starts: Uint32Array;
  private readonly documents: Uint32Array;
  private readonly counts: Uint16Array;

  constructor(
    private readonly vocabulary: Vocabulary,
    blocks: readonly TermBlock[],
    field: number,
  ) {
    const parts = blocks.map((block) => ({ counts: block.field(field), numbers: vocabulary.numbersOf(block) }));
    this.starts = new Uint32Array(vocabulary.terms.size + 1);
    for (const { counts, numbers } of parts) tally(counts.entries, numbers, this.starts);
    const postings = accumulate(this.starts);

    this.documents = new Uint32Array(postings);
    this.counts = new Uint16Array(postings);
    this.lengths = new Uint32Array(parts.reduce((sum, { counts }) => sum + counts.lengths.length, 0));
    const cursors = this.starts.slice();
    let firstDocument = 0;
    for (const { counts, numbers } of parts) {
      this.place(counts, numbers, firstDocument, cursors);
      firstDocument += counts.lengths.length;
    }
  }

  postings(term: string): { documents: Uint32Array; counts: Uint16Array } {
    // A term that only a later snapshot brought into the vocabulary lies beyond `starts`.
    const number = this.vocabulary.terms.find(fingerprint(term)) ?? Infinity;
    const [start, end] = number < this.starts.length - 1 ? [this.starts[number], this.starts[number + 1]] : [0, 0];
    return { documents: this.documents.subarray(start, end), counts: this.counts.subarray(start, end) };
  }

  private place(field: FieldCounts, numbers: Uint32Array, firstDocument: number, cursors: Uint32Array): void {
    const { lengths, ends, entries } = field;
    const { documents, counts } = this;
    this.lengths.set(lengths, firstDocument);
    for (let document = 0, index = 0; document < ends.length; document++) {
      for (const end = ends[document]!; index < end; index++) {
        const posting = cursors[numbers[entries[index]! >>> COUNT_BITS]!]!++;
        documents[posting] = firstDocument + document;
        counts[posting] = entries[index]! & MAX_COUNT;
      }
    }
  }
}

function tally(entries: Uint32Array, numbers: Uint32Array, starts: Uint32Array): void {
  for (let index = 0; index < entries.length; index++) starts[numbers[entries[index]! >>> COUNT_BITS]! + 1]!++;
}

/** Turns sizes into running totals, and returns the last. */
function accumulate(starts: Uint32Array): number {
  for (let index = 1; index < starts.length; index++) starts[index]! += starts[index - 1]!;
  return starts[starts.length - 1]!;
}
