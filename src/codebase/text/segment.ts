import type { Blob } from '../cache/packs';
import { doublesIn, integersIn, joinSections, Sections } from '../cache/sections';
import type { TextField } from '../codebase';
import { contentHash, fingerprint } from '../fingerprint';
import { invert, type InvertedField } from './inversion';
import { Numbering } from './numbering';
import type { TermBlock } from './term-block';

/** `terms` has the fingerprints in order, and `numbers` the number of each. */
const Section = { files: 0, terms: 1, numbers: 2, firstField: 3 } as const;
const ARRAYS: readonly (keyof InvertedField)[] = ['firstDocuments', 'lengths', 'starts', 'documents', 'counts'];
const [WORD, HALF_WORD] = [Uint32Array.BYTES_PER_ELEMENT, Uint16Array.BYTES_PER_ELEMENT];

export interface SegmentField extends TextField {
  /** Where each file's documents start, and at the end their total. */
  readonly firstDocuments: Uint32Array;
}

/** The inverted index of some files. In the cache it stays on disk, and a search reads the postings of its own terms. */
export class Segment implements Blob {
  readonly residentSections = Section.firstField;
  /** A fingerprint for each file and its content. */
  readonly files: Float64Array;
  private readonly terms: Float64Array;
  private readonly numbers: Uint32Array;

  constructor(
    readonly hash: string,
    readonly sections: Sections,
  ) {
    this.files = doublesIn(sections.at(Section.files));
    this.terms = doublesIn(sections.at(Section.terms));
    this.numbers = integersIn(sections.at(Section.numbers));
  }

  static of(files: Float64Array, blocks: readonly TermBlock[], fieldCount: number): Segment {
    const vocabulary = new Numbering();
    const numbers = blocks.map(({ terms }) => numbersOf(terms, vocabulary));
    const fields = Array.from({ length: fieldCount }, (_, field) => {
      const parts = blocks.map((block, file) => ({ counts: block.field(field), numbers: numbers[file]! }));
      const inverted = invert(parts, vocabulary.size);
      return ARRAYS.map((name) => inverted[name]);
    });
    const terms = vocabulary.allKeys().sort();
    const bytes = joinSections([files, terms, numbersOf(terms, vocabulary), ...fields.flat()]);
    return new Segment(contentHash(`terms ${files.join()}`), new Sections(bytes));
  }

  field(field: number): SegmentField {
    const read = (name: keyof InvertedField, start?: number, end?: number): Uint8Array =>
      this.sections.at(Section.firstField + field * ARRAYS.length + ARRAYS.indexOf(name), start, end);
    return {
      firstDocuments: integersIn(read('firstDocuments')),
      lengths: integersIn(read('lengths')),
      postings: (term) => {
        const number = this.numberOf(term);
        const [start = 0, end = 0] =
          number === undefined ? [] : integersIn(read('starts', number * WORD, (number + 2) * WORD));
        const { buffer, byteOffset } = read('counts', start * HALF_WORD, end * HALF_WORD);
        const documents = integersIn(read('documents', start * WORD, end * WORD));
        return { documents, counts: new Uint16Array(buffer, byteOffset, end - start) };
      },
    };
  }

  private numberOf(term: string): number | undefined {
    const wanted = fingerprint(term);
    let low = 0;
    for (let high = this.terms.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.terms[middle]! < wanted) low = middle + 1;
      else high = middle;
    }
    return this.terms[low] === wanted ? this.numbers[low] : undefined;
  }
}

function numbersOf(terms: Float64Array, vocabulary: Numbering): Uint32Array {
  const numbers = new Uint32Array(terms.length);
  for (let place = 0; place < terms.length; place++) numbers[place] = vocabulary.add(terms[place]!);
  return numbers;
}
