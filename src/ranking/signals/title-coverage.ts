import { memoize, sumOf } from '../collections';
import type { Feature } from './feature';
import type { Signal } from './signal';

const MAX_TITLE_TERMS = 30;

/** How much of the title a method accounts for, together with its class. One word matched many times is not enough. */
export const titleCoverage: Signal = {
  group: 'text',
  read({ query, methodSearch, fileSearch }) {
    const [body, doc, text, path] = [methodSearch('body'), methodSearch('doc'), fileSearch('text'), fileSearch('path')];
    const terms = [...query.title.keys()].filter((term) => text.postings(term).frequency).slice(0, MAX_TITLE_TERMS);
    const total = sumOf(terms, (term) => text.postings(term).rarity) + 1;
    const share = (has: (term: string) => number | boolean): number =>
      sumOf(terms, (term) => (has(term) ? text.postings(term).rarity : 0)) / total;
    const ofFile = memoize((ordinal: number) => share((term) => text.count(term, ordinal)));
    const beyondPath: Feature = ({ ordinal, fileOrdinal }) =>
      share((term) => !path.count(term, fileOrdinal) && body.count(term, ordinal));
    return {
      features: {
        titleCoveredByMethod: ({ ordinal, fileOrdinal }) =>
          share((term) => path.count(term, fileOrdinal) || body.count(term, ordinal) || doc.count(term, ordinal)),
        titleCoveredBeyondPath: beyondPath,
        titleCoveredByFile: ({ fileOrdinal }) => ofFile(fileOrdinal),
      },
    };
  },
};
