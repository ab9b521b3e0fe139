import type { TextField } from '../codebase';
import type { SegmentField } from './segment';

const GONE = -1;

/** Which of two segments has a file, and at which place among its files. */
export interface Origin {
  part: 0 | 1;
  file: number;
}

type Postings = ReturnType<TextField['postings']>;

/** One field of two segments, numbered as if they were one. Each must have its files in the order of `origins`. */
export class MergedField implements TextField {
  readonly lengths: Uint32Array;
  /** For each part, the number that each of its documents has here. */
  private readonly numbers: Int32Array[];

  constructor(
    private readonly parts: readonly [SegmentField, SegmentField],
    origins: readonly Origin[],
  ) {
    this.numbers = parts.map(({ lengths }) => new Int32Array(lengths.length).fill(GONE));
    const lengths = new Uint32Array(parts[0].lengths.length + parts[1].lengths.length);
    let total = 0;
    for (const { part, file } of origins) {
      const { firstDocuments, lengths: own } = parts[part];
      for (let document = firstDocuments[file]!; document < firstDocuments[file + 1]!; document++) {
        lengths[total] = own[document]!;
        this.numbers[part]![document] = total++;
      }
    }
    this.lengths = lengths.subarray(0, total);
  }

  postings(term: string): Postings {
    const [most, few] = [this.parts[0].postings(term), this.parts[1].postings(term)];
    const [numbersOfMost, numbersOfFew] = this.numbers as [Int32Array, Int32Array];
    const documents = new Uint32Array(most.documents.length + few.documents.length);
    const counts = new Uint16Array(documents.length);
    let size = 0;
    for (let index = 0, other = 0; index <= most.documents.length; index++) {
      const isEnd = index === most.documents.length;
      const document = isEnd ? this.lengths.length : numbersOfMost[most.documents[index]!]!;
      for (; other < few.documents.length && numbersOfFew[few.documents[other]!]! < document; other++) {
        documents[size] = numbersOfFew[few.documents[other]!]!;
        counts[size++] = few.counts[other]!;
      }
      if (isEnd || document === GONE) continue;
      documents[size] = document;
      counts[size++] = most.counts[index]!;
    }
    return { documents: documents.subarray(0, size), counts: counts.subarray(0, size) };
  }
}
