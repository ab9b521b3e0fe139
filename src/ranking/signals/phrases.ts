import type { IndexedMethod } from '../../codebase/codebase';
import { maxOf, sumOf, Tally } from '../collections';
import { rarityOf } from '../text/field-search';
import { pairsOf } from '../text/words';
import type { Feature } from './feature';
import type { Leads, Signal } from './signal';

const WINDOW = 12;

/** Words that stand together in the report stand together in the method's code and comments. */
export const phrases: Signal<Leads> = {
  group: 'source',
  read({ query, sources, words, methodSearch }) {
    const sequences = new Map([...sources].map(([method, source]) => [method, words.sequence(source)]));
    const shared = new Map<IndexedMethod, Set<string>>();
    const holders = new Tally<string>();
    for (const [method, terms] of sequences) {
      const pairs = new Set<string>();
      for (let index = 1; index < terms.length; index++) {
        if (!query.prose.has(terms[index]!) || !query.prose.has(terms[index - 1]!)) continue;
        const [pair] = pairsOf(terms.slice(index - 1, index + 1));
        if (pair && query.prosePairs.has(pair)) pairs.add(pair);
      }
      shared.set(method, pairs);
      for (const pair of pairs) holders.add(pair);
    }
    const shareOfBest = (scoreOf: Feature): Feature => {
      const scores = new Tally([...sources.keys()].map((method) => [method, scoreOf(method)]));
      const best = maxOf(scores.values(), (score) => score);
      return (method) => scores.of(method) / (best + 1);
    };
    const pairScore: Feature = (method) =>
      sumOf(shared.get(method)!, (pair) => rarityOf(holders.of(pair), sources.size));
    const worth = new Tally<string>();
    for (const [term, weight] of query.prose) {
      worth.set(term, (weight + (query.title.has(term) ? 1 : 0)) * methodSearch('body').postings(term).rarity);
    }
    return {
      features: {
        prosePhrases: shareOfBest(pairScore),
        bestPassage: shareOfBest((method) => bestWindow(sequences.get(method)!, worth)),
      },
    };
  },
};

/** The most that the distinct terms of any short stretch are worth. */
function bestWindow(terms: string[], worth: Tally<string>): number {
  const inside = new Tally<string>();
  let [sum, best] = [0, 0];
  terms.forEach((term, index) => {
    const leaving = terms[index - WINDOW];
    if (leaving && worth.has(leaving)) {
      inside.add(leaving, -1);
      if (inside.of(leaving) === 0) sum -= worth.of(leaving);
    }
    if (!worth.has(term)) return;
    if (inside.of(term) === 0) sum += worth.of(term);
    inside.add(term);
    best = Math.max(best, sum);
  });
  return best;
}
