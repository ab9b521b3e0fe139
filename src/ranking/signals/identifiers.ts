import { bestOf } from '../collections';
import { lastSegment } from '../scope';
import { LENIENT } from '../text/field-search';
import { byMethod } from './feature';
import type { Signal } from './signal';

/** Fields, constants, methods and classes that the report names, used in a method's code. */
export const identifiers: Signal = {
  group: 'names',
  read({ query, methodSearch, spellings, words }) {
    const body = methodSearch('body');
    return {
      features: {
        identifiersInBody: byMethod(body.shares(query.identifiers, LENIENT)),
      },
      reason({ ordinal, outline }) {
        const ownNames = [outline.simpleName, lastSegment(outline.typeName)].map((name) => words.whole(name));
        const used = [...query.identifiers.keys()].filter(
          (term) => !ownNames.includes(term) && body.count(term, ordinal),
        );
        const [rarest] = bestOf(used, (term) => body.postings(term).rarity, 1);
        const identifier = rarest && spellings.get(rarest);
        return identifier && `uses ${identifier}, which the report names`;
      },
    };
  },
};
