import { termsOf } from '../../codebase/text/terms';
import { Tally } from '../collections';
import { byFile, byMethod } from './feature';
import type { Leads, Signal } from './signal';

const EXAMPLES = 8;
const TERMS = 25;

/** The method uses the same rare names as the first pass's leaders, though the report has none of them. */
export const resemblance: Signal<Leads> = {
  group: 'standing',
  read({ firstPass, sources, query, methodSearch, fileSearch }) {
    const body = methodSearch('body');
    const support = new Tally<string>();
    for (const leader of firstPass.leaders.slice(0, EXAMPLES)) {
      const terms = new Set(termsOf(sources.get(leader) ?? ''));
      for (const term of terms) {
        const { frequency, rarity } = body.postings(term);
        if (frequency > 1 && !query.all.has(term))
          support.add(term, (firstPass.chanceOf(leader) ** 0.5 * rarity) / terms.size ** 0.25);
      }
    }
    const terms = new Map(support.largest(TERMS).map((term) => [term, support.of(term)]));
    return {
      features: {
        resemblesLeaders: byMethod(body.shares(terms)),
        fileResemblesLeaders: byFile(fileSearch('text').shares(terms)),
      },
    };
  },
};
