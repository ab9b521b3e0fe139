import type { Codebase, IndexedFile } from '../../codebase/codebase';
import { maxOf, memoizeWeakly, Tally } from '../collections';
import { classNameOf } from '../scope';
import { oncePerFile, type Feature } from './feature';
import type { Signal } from './signal';

const NOTABLE_SHARE = 0.8;

/** Each test file with the class that it tests: the longest class name that its own begins with. */
export const subjectsOf = memoizeWeakly(({ files }: Codebase): Map<IndexedFile, string> => {
  const classes = new Set(files.filter(({ isTest }) => !isTest).map(classNameOf));
  const subjectOf = (test: IndexedFile): string | undefined => {
    const words = classNameOf(test)
      .replace(/^Test/, '')
      .split(/(?=[A-Z_\d])/);
    return words.map((_, dropped) => words.slice(0, words.length - dropped).join('')).find((name) => classes.has(name));
  };
  return new Map(
    files.flatMap((file) => {
      const subject = file.isTest && subjectOf(file);
      return subject ? [[file, subject] as const] : [];
    }),
  );
});

/** Tests speak the language of reports, so one that reads like the report leads to the class that it tests. */
export const tests: Signal = {
  group: 'tests',
  read({ codebase, evidence, query, fileSearch, methodSearch }) {
    const subjects = subjectsOf(codebase);
    const bySubject = (scoreOf: (test: IndexedFile) => number): Feature => {
      const scores = new Tally<string>();
      for (const [test, subject] of subjects) scores.raise(subject, scoreOf(test));
      const best = maxOf(scores.values(), (score) => score) || 1;
      return oncePerFile((method) => (scores.of(classNameOf(method)) / best) ** 2);
    };
    const ofFiles = (scores: Float32Array): Feature => bySubject(({ ordinal }) => scores[ordinal]!);
    const ofMethods = (scores: Float32Array): Feature =>
      bySubject(({ methods }) => maxOf(methods, ({ ordinal }) => scores[ordinal]!));
    const named = new Set([
      ...evidence.namedTypes.map(({ file }) => file.ordinal),
      ...evidence.frames.map(({ method }) => method.fileOrdinal),
    ]);
    const features = {
      testFileFits: ofFiles(fileSearch('text').shares(query.blend)),
      testMethodFits: ofMethods(methodSearch('body').shares(query.blend)),
      testIsNamed: bySubject(({ ordinal }) => Number(named.has(ordinal))),
    } satisfies Record<string, Feature>;
    return {
      features,
      bearing: 'general',
      reason(method) {
        if (features.testIsNamed(method)) return "the report has its class's test";
        return features.testMethodFits(method) >= NOTABLE_SHARE
          ? 'a test of its class reads like the report'
          : undefined;
      },
    };
  },
};
