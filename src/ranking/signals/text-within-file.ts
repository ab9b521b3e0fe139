import type { IndexedFile } from '../../codebase/codebase';
import { memoize } from '../collections';
import { firstAtOrAfter, rarityOf, type FieldSearch, type Postings } from '../text/field-search';
import type { Terms } from '../text/query';
import type { Feature } from './feature';
import type { Signal } from './signal';

const MAX_TERMS = 120;

/** The words that set a method apart from the rest of its file. Words that all of the file has only found the file. */
export const textWithinFile: Signal = {
  group: 'text',
  read({ query, methodSearch, scope }) {
    const within = (search: FieldSearch, terms: Terms): Feature => {
      const all = [...terms].map(([term, weight]) => ({ postings: search.postings(term), weight }));
      const known = all.filter(({ postings }) => postings.frequency > 0).slice(0, MAX_TERMS);
      const sharesOf = memoize((file: IndexedFile) => sharesWithin(file, known));
      return (method) => {
        const file = scope.fileOf(method);
        return sharesOf(file)[method.ordinal - file.methods[0]!.ordinal]!;
      };
    };
    return {
      features: {
        proseWithinFile: within(methodSearch('body'), query.prose),
        allWithinFile: within(methodSearch('body'), query.all),
        openingWithinFile: within(methodSearch('body'), query.opening),
        identifiersWithinFile: within(methodSearch('body'), query.identifiers),
      },
    };
  },
};

function sharesWithin({ methods }: IndexedFile, terms: { postings: Postings; weight: number }[]): Float32Array {
  const first = methods[0]!.ordinal;
  const scores = new Float32Array(methods.length);
  for (const { postings, weight } of terms) {
    const { documents, counts, rarity } = postings;
    const start = firstAtOrAfter(documents, first);
    let end = start;
    while (end < documents.length && documents[end]! < first + methods.length) end++;
    if (end === start) continue;
    const worth = weight * Math.sqrt(rarity) * rarityOf(end - start, methods.length);
    for (let index = start; index < end; index++) {
      scores[documents[index]! - first]! += (worth * counts[index]!) / (counts[index]! + 1);
    }
  }
  const best = scores.reduce((max, score) => Math.max(max, score), 0);
  return scores.map((score) => score / (best + 1));
}
