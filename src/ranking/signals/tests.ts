import type { Codebase, IndexedFile, IndexedMethod } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { bestOf, maxOf, memoize, memoizeWeakly, sumOf, Tally } from '../collections';
import { classNameOf } from '../scope';
import type { Leads, Signal } from './signal';

const MATCHING_TESTS = 12;
const MATCHING_TEST_FILES = 20;

/** The tests that read most like the report, each with its share of the best one's score. */
export function findMatchingTests({ codebase, query, methodSearch }: Clues): Tally<IndexedMethod> {
  const body = methodSearch('body');
  const [all, title] = [body.shares(query.all), body.shares(query.title)];
  const scoreOf = ({ ordinal }: IndexedMethod): number => all[ordinal]! + title[ordinal]! / 2;
  const tests = codebase.files.flatMap(({ isTest, methods }) => (isTest ? methods : []));
  return sharesOfBest(tests, scoreOf, MATCHING_TESTS);
}

/** Tests speak the language of reports, so one that reads like the report leads to the code that it tests. */
export const tests: Signal<Leads> = {
  group: 'tests',
  read({ codebase, evidence, query, fileSearch, matchingTests, neighbourhood, words }) {
    const text = fileSearch('text');
    const [all, title] = [text.shares(query.all), text.shares(query.title)];
    const testFiles = codebase.files.filter(({ isTest }) => isTest);
    const matchingFiles = sharesOfBest(
      testFiles,
      ({ ordinal }) => all[ordinal]! + title[ordinal]!,
      MATCHING_TEST_FILES,
    );
    const testCounts = testCountsOf(codebase);
    const testsByMethod = new Tally<string>();
    for (const [test, share] of matchingTests) testsByMethod.raise(subjectOf(test), share);
    const testsByFile = new Tally<string>();
    for (const [file, share] of matchingFiles) testsByFile.raise(subjectOf(file), share);
    const filling = [query.code, query.prose].map((terms) => text.scores(terms, { saturation: 5, lengthPenalty: 0.6 }));
    const filled = new Tally<string>();
    const fillingOf = ({ ordinal }: IndexedFile): number => sumOf(filling, (scores) => scores[ordinal]!);
    for (const [file, share] of sharesOfBest(testFiles, fillingOf, MATCHING_TEST_FILES))
      filled.raise(subjectOf(file), share);
    const namedTests = [...evidence.namedTypes.map(({ file }) => file), ...evidence.frames.map(({ method }) => method)];
    const namedSubjects = new Set(namedTests.filter(({ file }) => codebase.file(file)?.isTest).map(subjectOf));
    const called = neighbourhood.spreadThroughCalls(matchingTests);
    const usedByTests = memoize((className: string) => {
      const term = words.whole(className) ?? '';
      const uses = sumOf(matchingFiles, ([{ ordinal }, share]) => (text.count(term, ordinal) ? share : 0));
      return Math.log1p(uses / Math.sqrt(text.postings(term).documents.length || 1));
    });
    return {
      features: {
        calledByMatchingTest: (method) => Math.log1p(called.of(method)),
        testMethodMatches: (method) => testsByMethod.of(classNameOf(method)),
        testFileMatches: (method) => testsByFile.of(classNameOf(method)),
        testFileFilled: (method) => filled.of(classNameOf(method)),
        testIsNamed: (method) => (namedSubjects.has(classNameOf(method)) ? 1 : 0),
        testsOfClass: (method) => Math.log1p(testCounts.of(classNameOf(method))) / 4,
        usedByMatchingTests: (method) => usedByTests(classNameOf(method)),
      },
      bearing: 'general',
      reason(method) {
        if (namedSubjects.has(classNameOf(method))) return "the report has its class's test";
        const test = [...matchingTests.keys()].find((origin) =>
          neighbourhood.of(origin, 'callees').some((edge) => edge.method === method),
        );
        return test && `called by ${test.name}, a test that reads like the report`;
      },
    };
  },
};

const testCountsOf = memoizeWeakly(({ files }: Codebase) => {
  const counts = new Tally<string>();
  for (const file of files) if (file.isTest) counts.add(subjectOf(file), file.methods.length);
  return counts;
});

/** `Cart` for `CartTest` and `TestCart`. */
export function subjectOf(test: { file: string }): string {
  return classNameOf(test).replace(/^Test|(Tests?|TestCase|IT)$/g, '');
}

function sharesOfBest<Item>(items: readonly Item[], scoreOf: (item: Item) => number, count: number): Tally<Item> {
  const best = bestOf(
    items.filter((item) => scoreOf(item) > 0),
    scoreOf,
    count,
  );
  const top = maxOf(best, scoreOf);
  return new Tally(best.map((item) => [item, (scoreOf(item) / top) ** 3]));
}
