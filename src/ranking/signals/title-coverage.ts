import { sumOf } from '../collections';
import type { FieldSearch } from '../text/field-search';
import { oncePerFile } from './feature';
import type { Signal } from './signal';

/** Each term takes one bit of a number. */
const MAX_TITLE_TERMS = 30;

/** How much of the title a method accounts for, together with its class. One word matched many times is not enough. */
export const titleCoverage: Signal = {
  group: 'text',
  read({ query, methodSearch, fileSearch, codebase }) {
    const text = fileSearch('text');
    const terms = [...query.title.keys()].filter((term) => text.postings(term).frequency).slice(0, MAX_TITLE_TERMS);
    const rarities = terms.map((term) => text.postings(term).rarity);
    const total = sumOf(rarities, (rarity) => rarity) + 1;
    const termsIn = (search: FieldSearch, { length }: ArrayLike<unknown>): Int32Array => {
      const bits = new Int32Array(length);
      terms.forEach((term, place) => {
        const { documents } = search.postings(term);
        for (let index = 0; index < documents.length; index++) bits[documents[index]!]! |= 1 << place;
      });
      return bits;
    };
    const share = (bits: number): number =>
      rarities.reduce((sum, rarity, place) => sum + rarity * ((bits >> place) & 1), 0) / total;
    const { methods, files } = codebase;
    const [body, doc] = [termsIn(methodSearch('body'), methods), termsIn(methodSearch('doc'), methods)];
    const name = termsIn(methodSearch('name'), methods);
    const [path, file] = [termsIn(fileSearch('path'), files), termsIn(text, files)];
    return {
      features: {
        titleCoveredByMethod: ({ ordinal, fileOrdinal }) => share(path[fileOrdinal]! | body[ordinal]! | doc[ordinal]!),
        titleCoveredByNames: ({ ordinal, fileOrdinal }) => share(path[fileOrdinal]! | name[ordinal]!),
        titleCoveredBeyondPath: ({ ordinal, fileOrdinal }) => share(body[ordinal]! & ~path[fileOrdinal]!),
        titleCoveredByFile: oncePerFile(({ fileOrdinal }) => share(file[fileOrdinal]!)),
      },
    };
  },
};
