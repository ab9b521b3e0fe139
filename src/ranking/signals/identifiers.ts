import { bestOf } from '../collections';
import { byFile, byMethod, type Signal } from './signal';

const LIGHT_LENGTH_PENALTY = 0.3;

/** Fields, constants, methods and classes that the report names, used in a method's code. */
export const identifiers: Signal = {
  group: 'names',
  read({ query, methodSearch, fileSearch, spellings, words }) {
    const [body, text] = [methodSearch('body'), fileSearch('text')];
    return {
      features: {
        identifiersInBody: byMethod(body.shares(query.identifiers, LIGHT_LENGTH_PENALTY)),
        identifiersInFile: byFile(text.shares(query.identifiers, LIGHT_LENGTH_PENALTY)),
        sampleIdentifiersInBody: byMethod(body.shares(query.sampleIdentifiers, LIGHT_LENGTH_PENALTY)),
        sampleIdentifiersInFile: byFile(text.shares(query.sampleIdentifiers, LIGHT_LENGTH_PENALTY)),
      },
      reason({ ordinal, outline }) {
        const ownName = words.whole(outline.simpleName);
        const used = [...query.identifiers.keys()].filter((term) => term !== ownName && body.count(term, ordinal));
        const [rarest] = bestOf(used, (term) => body.postings(term).rarity, 1);
        const identifier = rarest && spellings.get(rarest);
        return identifier && `uses ${identifier}, which the report names`;
      },
    };
  },
};
