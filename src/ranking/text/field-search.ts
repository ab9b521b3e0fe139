import type { TextField } from '../../codebase/codebase';
import { memoize, memoizeWeakly } from '../collections';
import type { Terms } from './query';

/** BM25's `k1` and `b`. */
export interface Tuning {
  saturation?: number;
  lengthPenalty?: number;
}

/** For words that tell as much in a long text as in a short one. */
export const LENIENT: Tuning = { lengthPenalty: 0.3 };

export interface Postings {
  documents: ArrayLike<number>;
  counts: ArrayLike<number>;
  /** How many of the documents in scope have the term. */
  frequency: number;
  /** BM25's inverse document frequency. */
  rarity: number;
}

export function rarityOf(frequency: number, total: number): number {
  return Math.log(1 + (total - frequency + 0.5) / (frequency + 0.5));
}

/** BM25 on one field. Every document is scored, but only those in scope count towards the statistics. */
export class FieldSearch {
  private readonly total: number;
  private readonly averageLength: number;

  constructor(
    private readonly field: TextField,
    private readonly mask: Uint8Array,
  ) {
    ({ total: this.total, averageLength: this.averageLength } = sizeOf(field)(mask));
  }

  readonly postings = memoize((term: string): Postings => {
    const { documents, counts } = this.field.postings(term);
    const frequency = countInScope(documents, this.mask);
    return { documents, counts, frequency, rarity: rarityOf(frequency, this.total) };
  });

  lengthOf(document: number): number {
    return this.field.lengths[document]!;
  }

  /** How often a document has a term. */
  count(term: string, document: number): number {
    const { documents, counts } = this.postings(term);
    const index = firstAtOrAfter(documents, document);
    return documents[index] === document ? counts[index]! : 0;
  }

  /** By document. */
  scores(terms: Terms, { saturation = 1.2, lengthPenalty = 0.75 }: Tuning = {}): Float32Array {
    const { lengths } = this.field;
    const scores = new Float32Array(this.mask.length);
    const fixed = saturation * (1 - lengthPenalty);
    const perTerm = (saturation * lengthPenalty) / this.averageLength;
    for (const [term, weight] of terms) {
      const { documents, counts, rarity } = this.postings(term);
      const worth = weight * rarity;
      for (let index = 0; index < documents.length; index++) {
        const document = documents[index]!;
        const count = counts[index]!;
        scores[document]! += (worth * count) / (count + fixed + perTerm * lengths[document]!);
      }
    }
    return scores;
  }

  /**
   * Each document's score as a share of the best one in scope, which makes reports comparable. The divisor is padded,
   * so that the best of several poor matches stays low.
   */
  shares(terms: Terms, tuning?: Tuning): Float32Array {
    return this.remembered(terms)(tuning);
  }

  private readonly remembered = memoize((terms: Terms) =>
    memoize((tuning?: Tuning) => sharesOfBest(this.scores(terms, tuning), this.mask)),
  );
}

const sizeOf = memoizeWeakly(({ lengths }: TextField) =>
  memoizeWeakly((mask: Uint8Array) => {
    let total = 0;
    let length = 0;
    for (let document = 0; document < mask.length; document++) {
      total += mask[document]!;
      length += mask[document]! * lengths[document]!;
    }
    return { total, averageLength: length / total || 1 };
  }),
);

function countInScope(documents: ArrayLike<number>, mask: Uint8Array): number {
  let count = 0;
  for (let index = 0; index < documents.length; index++) count += mask[documents[index]!]!;
  return count;
}

function sharesOfBest(scores: Float32Array, mask: Uint8Array): Float32Array {
  const { length } = scores;
  let best = 0;
  for (let document = 0; document < length; document++) {
    if (scores[document]! > best && mask[document]) best = scores[document]!;
  }
  const scale = 1 / (best + 1);
  if (scale < 1) for (let document = 0; document < length; document++) scores[document]! *= scale;
  return scores;
}

/** The place in ascending `documents` at which `document` stands, or would. */
export function firstAtOrAfter(documents: ArrayLike<number>, document: number): number {
  let low = 0;
  let high = documents.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (documents[middle]! < document) low = middle + 1;
    else high = middle;
  }
  return low;
}
