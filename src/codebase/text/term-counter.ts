import { fingerprint } from '../fingerprint';
import { Numbering } from './numbering';
import { COUNT_BITS, MAX_COUNT, type FieldCounts, type TermBlock } from './term-block';
import { termsOf } from './terms';

const ASCII = 128;
const IS_WORD_CHARACTER = Uint8Array.from({ length: ASCII }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/**
 * Counts what `termsOf` finds in documents. Code repeats few words many times, so each distinct word is split and
 * stemmed once, and is recognized from then on by its fingerprint, with no string made for it.
 */
export class TermCounter {
  private readonly words = new Numbering();
  private readonly terms = new Numbering();
  private readonly termsOfWord: number[][] = [];
  /** By term: its count in the document at hand, and its place in the block at hand or -1. */
  private readonly counts: number[] = [];
  private readonly places: number[] = [];

  /** `fields` lists the documents of each field. */
  count(fields: readonly (readonly string[])[]): TermBlock {
    const blockTerms: number[] = [];
    const counted = fields.map((documents) => this.countField(documents, blockTerms));
    const terms = new Float64Array(blockTerms.length);
    blockTerms.forEach((term, place) => {
      terms[place] = this.terms.keyOf(term);
      this.places[term] = -1;
    });
    return { terms, fields: counted };
  }

  private countField(documents: readonly string[], blockTerms: number[]): FieldCounts {
    const { counts, places } = this;
    const lengths = new Uint32Array(documents.length);
    const ends = new Uint32Array(documents.length);
    const entries: number[] = [];
    documents.forEach((text, document) => {
      for (const term of this.countDocument(text)) {
        if (places[term]! < 0) places[term] = blockTerms.push(term) - 1;
        entries.push((places[term]! << COUNT_BITS) | Math.min(counts[term]!, MAX_COUNT));
        lengths[document]! += counts[term]!;
        counts[term] = 0;
      }
      ends[document] = entries.length;
    });
    return { lengths, ends, entries: new Uint32Array(entries) };
  }

  /** Fills `counts`, and returns the distinct terms. */
  private countDocument(text: string): number[] {
    const { counts } = this;
    const distinct: number[] = [];
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      while (end < text.length && isInWord(text.charCodeAt(end))) end++;
      if (end === start) continue;
      const terms =
        this.termsOfWord[this.words.add(fingerprint(text, start, end))] ?? this.learn(text.slice(start, end));
      for (let index = 0; index < terms.length; index++) {
        if (counts[terms[index]!]!++ === 0) distinct.push(terms[index]!);
      }
    }
    return distinct;
  }

  private learn(word: string): number[] {
    const terms = termsOf(word).map((term) => this.terms.add(fingerprint(term)));
    while (this.counts.length < this.terms.size) {
      this.counts.push(0);
      this.places.push(-1);
    }
    this.termsOfWord.push(terms);
    return terms;
  }
}

/** Everything beyond ASCII counts as part of a word here; `termsOf` then makes the finer cuts. */
function isInWord(code: number): boolean {
  return code >= ASCII || IS_WORD_CHARACTER[code] === 1;
}
