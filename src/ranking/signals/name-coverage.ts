import type { IndexedMethod } from '../../codebase/codebase';
import { memoize, sumOf } from '../collections';
import { classNameOf, lastSegment } from '../scope';
import type { Terms } from '../text/query';
import { pairsOf } from '../text/words';
import { oncePerFile, type Feature } from './feature';
import type { Signal } from './signal';

/** How much of a method's name, or its class's, the report spells out, even in separate words. */
export const nameCoverage: Signal = {
  group: 'text',
  read({ query, words, methodSearch }) {
    const names = methodSearch('name');
    const rarity = (term: string): number => names.postings(term).rarity;
    const coverage = (terms: Terms): ((name: string) => number) =>
      memoize((name) => {
        const parts = words.ofName(name);
        return sumOf(parts, (part) => (terms.has(part) ? rarity(part) : 0)) / (sumOf(parts, rarity) + 1);
      });
    const pairs = (known: ReadonlySet<string>): ((name: string) => number) =>
      memoize((name) => Math.log1p(pairsOf(words.ofName(name)).filter((pair) => known.has(pair)).length));
    const ofMethod =
      (measure: (name: string) => number): Feature =>
      (method) =>
        measure(spokenName(method));
    const ofClass = (measure: (name: string) => number): Feature => {
      const ofFile = oncePerFile((method) => measure(classNameOf(method)));
      const ofType = memoize((typeName: string) => measure(lastSegment(typeName)));
      return (method) => Math.max(ofFile(method), ofType(method.outline.typeName));
    };
    return {
      features: {
        nameCoveredByTitle: ofMethod(coverage(query.title)),
        nameCoveredByProse: ofMethod(coverage(query.prose)),
        nameCoveredByAll: ofMethod(coverage(query.all)),
        namePairsInProse: ofMethod(pairs(query.prosePairs)),
        classCoveredByAll: ofClass(coverage(query.all)),
        classPairsInProse: ofClass(pairs(query.prosePairs)),
      },
    };
  },
};

function spokenName({ outline }: IndexedMethod): string {
  return outline.simpleName.startsWith('<') ? '' : outline.simpleName;
}
