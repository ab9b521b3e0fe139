import type { IndexedMethod } from '../../codebase/codebase';
import { maxOf, sumOf, Tally } from '../collections';
import { rarityOf } from '../text/field-search';
import { pairsOf } from '../text/words';
import { holdersOf, rarelyShared, type Feature } from './feature';
import type { Leads, Signal } from './signal';

const PHRASE_CHARACTERS = 4000;
const OPENING_TERMS = 40;
/** Any two words of a title of ordinary length make a pair. */
const TITLE_REACH = 30;

/** Words that stand together in the report stand together in the method's code and comments. */
export const phrases: Signal<Leads> = {
  group: 'source',
  read({ report, query, sources, words }) {
    const sequences = new Map([...sources].map(([method, source]) => [method, words.sequence(source)]));
    const sharedPairs = (wanted: Iterable<string>, reach: number): Map<IndexedMethod, Set<string>> => {
      const pairs = new Set(wanted);
      const members = new Set([...pairs].flatMap((pair) => pair.split(' ')));
      const sharedBy = (terms: string[]): string[] => pairsOf(terms, reach, members).filter((pair) => pairs.has(pair));
      return new Map([...sequences].map(([method, terms]) => [method, new Set(sharedBy(terms))]));
    };
    const shareOfBest = (scoreOf: Feature): Feature => {
      const scores = new Tally([...sources.keys()].map((method) => [method, scoreOf(method)]));
      const best = maxOf(scores.values(), (score) => score);
      return (method) => scores.of(method) / (best + 1);
    };
    const shared = sharedPairs(query.prosePairs, 1);
    const holders = holdersOf(shared);
    const opening = words.sequence(report.prose.slice(0, PHRASE_CHARACTERS)).slice(0, OPENING_TERMS);
    return {
      features: {
        prosePhrases: shareOfBest((method) =>
          sumOf(shared.get(method)!, (pair) => rarityOf(holders.of(pair), sources.size)),
        ),
        openingPhrases: rarelyShared(sharedPairs(pairsOf(opening, 2), 3)),
        titleWordsTogether: rarelyShared(sharedPairs(pairsOf(words.sequence(report.title), TITLE_REACH), 8)),
      },
    };
  },
};
