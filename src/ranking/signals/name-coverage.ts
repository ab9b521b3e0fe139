import type { IndexedMethod } from '../../codebase/codebase';
import { groupBy, maxOf, memoize, sumOf } from '../collections';
import { classNameOf, lastSegment } from '../scope';
import type { Terms } from '../text/query';
import { pairsOf } from '../text/words';
import { oncePerFile, type Feature } from './feature';
import type { Signal } from './signal';

const READ_CHARACTERS = 6000;
const OPENING_CHARACTERS = 200;

/** How much of a method's name, or its class's, the report spells out, even in separate words. */
export const nameCoverage: Signal = {
  group: 'text',
  read({ report, query, words, methodSearch }) {
    const names = methodSearch('name');
    const rarity = (term: string): number => names.postings(term).rarity;
    const coverage = (terms: Terms): ((name: string) => number) =>
      memoize((name) => {
        const parts = words.ofName(name);
        return sumOf(parts, (part) => (terms.has(part) ? rarity(part) : 0)) / (sumOf(parts, rarity) + 1);
      });
    const pairs = (known: ReadonlySet<string>): ((name: string) => number) =>
      memoize((name) => Math.log1p(pairsOf(words.ofName(name)).filter((pair) => known.has(pair)).length));
    const runs = (text: string): ((name: string) => number) => {
      const terms = words.sequence(text.slice(0, READ_CHARACTERS));
      const followers = groupBy(terms.keys(), (place) => terms[place - 1]);
      return memoize((name) => {
        const parts = words.ofName(name);
        const runAt = (start: number, next: number): string[] => {
          let end = start + 1;
          while (end < parts.length && parts[end] === terms[next + end - start - 1]) end++;
          return end - start > 1 ? parts.slice(start, end) : [];
        };
        const longest = maxOf(parts.keys(), (start) =>
          maxOf(followers.get(parts[start]) ?? [], (next) => sumOf(runAt(start, next), rarity)),
        );
        return longest && (longest / (sumOf(parts, rarity) + 1)) ** 2;
      });
    };
    const [runsInOpening, runsInAll] = [runs(report.prose.slice(0, OPENING_CHARACTERS)), runs(report.text)];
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
        classCoveredByTitle: ofClass(coverage(query.title)),
        classCoveredByAll: ofClass(coverage(query.all)),
        classPairsInProse: ofClass(pairs(query.prosePairs)),
        nameSpelledEarly: ofMethod(runsInOpening),
        nameSpelled: ofMethod(runsInAll),
        classSpelledEarly: ofClass(runsInOpening),
        classSpelled: ofClass(runsInAll),
      },
    };
  },
};

function spokenName({ outline }: IndexedMethod): string {
  return outline.simpleName.startsWith('<') ? '' : outline.simpleName;
}
