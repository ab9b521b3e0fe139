import type { IndexedMethod } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { bestOf } from '../collections';
import { LENIENT, type FieldSearch } from '../text/field-search';
import type { Terms } from '../text/query';
import { REPORT_WORDS } from '../text/report-words';
import { isPair, runAround } from '../text/unspaced-runs';
import { byMethod } from './feature';
import type { Signal } from './signal';

const QUOTED_WORDS = 3;
const RARE_TERM_METHODS = 12;

/** The report's words in a method's name, code and Javadoc. */
export const methodText: Signal = {
  group: 'text',
  read(clues) {
    const { query, methodSearch } = clues;
    const [name, body, doc] = [methodSearch('name'), methodSearch('body'), methodSearch('doc')];
    return {
      features: {
        openingInBody: byMethod(body.shares(query.opening, LENIENT)),
        codeInBody: byMethod(body.shares(query.code, LENIENT)),
        rareWordsInBody: byMethod(body.shares(rareTermsOf(query.all, body), { saturation: 0.1, lengthPenalty: 0 })),
        proseInName: byMethod(name.shares(query.prose)),
        proseInBody: byMethod(body.shares(query.prose)),
        proseInDoc: byMethod(doc.shares(query.prose)),
        proseInLiterals: byMethod(methodSearch('literals').shares(query.prose)),
        allInBody: byMethod(body.shares(query.all)),
        diagnosisInBody: byMethod(body.shares(query.diagnosis)),
        allInLongBody: byMethod(body.shares(query.all, LENIENT)),
      },
      reason(method) {
        const shared = sharedWords(clues, method);
        return shared.length > 0 ? `matches ${shared.map((word) => `"${word}"`).join(', ')} in the report` : undefined;
      },
    };
  },
};

function rareTermsOf(terms: Terms, search: FieldSearch): Terms {
  return new Map([...terms].filter(([term]) => search.postings(term).frequency <= RARE_TERM_METHODS));
}

function isWorthQuoting(term: string): boolean {
  return !REPORT_WORDS.has(term) && !/^\d+$/.test(term);
}

/** The most telling words that a method shares with the report, as the report spells them. */
function sharedWords({ report, query, methodSearch, spellings }: Clues, { ordinal }: IndexedMethod): string[] {
  const [body, doc] = [methodSearch('body'), methodSearch('doc')];
  const terms = query.prose.size > QUOTED_WORDS ? query.prose : query.all;
  const shared = [...terms.keys()].filter(
    (term) => (body.count(term, ordinal) || doc.count(term, ordinal)) && isWorthQuoting(term),
  );
  const worth = (term: string): number =>
    body.postings(term).rarity * (terms.get(term)! + (query.title.get(term) ?? 0));
  const words = bestOf(shared, worth, QUOTED_WORDS * 2).flatMap(
    (term) => spellings.get(term) ?? (isPair(term) ? term : []),
  );
  const runs = words.map((word) =>
    runAround(word, report.prose, (pair) => shared.includes(pair) || words.includes(pair)),
  );
  return [...new Set(runs)].slice(0, QUOTED_WORDS);
}
