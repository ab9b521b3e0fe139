import type { IndexedMethod } from '../../codebase/codebase';
import { termsOf } from '../../codebase/text/terms';
import type { CoveredLine } from '../../protocol/attachments';
import type { Features, Setting } from '../attachment-weights';
import type { Clues } from '../clues';
import { maxOf, Tally } from '../collections';
import { classNameOf } from '../scope';
import { subjectsOf } from '../signals/tests';
import { weighText } from '../text/query';
import type { FailedTest } from './failed-tests';
import { type Spectrum, spectrumOf } from './spectrum';
import { reachOf } from './test-reach';

/** What a failing test and coverage say of each place. `npm run bench:coverage` fits the features' weights. */
export interface Failure {
  setting: Exclude<Setting, 'changes'>;
  spectrum?: Spectrum;
  hasFailingLine: boolean;
  /** The places that ran, or without coverage those that the tests lead to. */
  features: Map<IndexedMethod, Features>;
}

export function readFailure(clues: Clues): Failure | undefined {
  const { attachments, failedTests, scope, evidence } = clues;
  const spectrum = spectrumOf(attachments, clues.codebase);
  if (!spectrum && !failedTests) return undefined;
  const { tests = [], onStack = new Tally<IndexedMethod>() } = failedTests ?? {};
  const setting = !spectrum ? 'pasted' : spectrum.coverage.measuredFiles ? 'coverage' : 'run';
  // JaCoCo does not count a line that an exception leaves, so a method on the stack may show as not run.
  const framed = setting === 'run' ? [...onStack.keys()] : evidence.frames.map(({ method }) => method);
  const ran = new Set([...(spectrum?.lines.keys() ?? []), ...framed.map((method) => scope.outermost(method))]);
  const mayHaveRun = (method: IndexedMethod): boolean => !spectrum?.isMeasured(method) || ran.has(method);
  const failing = reachOf(tests, 'failing', clues, mayHaveRun);
  const feeding = reachOf(tests, 'feeding', clues, mayHaveRun);
  const called = reachOf(tests, 'ran', clues, mayHaveRun);
  const asserted = [...failing.keys()].filter((method) => failing.of(method) === 1 && method.outline.hasBody);
  const places = spectrum ? [...ran, ...asserted] : [...called.keys()];
  const likeness = likenessTo(tests, clues);

  const featuresOf = (place: IndexedMethod): Features => ({
    ...(tests.length > 0 && {
      fromFailingLine: failing.of(place),
      fromItsValues: Math.max(failing.of(place), feeding.of(place)),
      fromTest: called.of(place),
      onStack: onStack.of(place),
      ...likeness(place),
    }),
    ...(!spectrum && { isReached: 1 }),
    isFunction: Number(place.outline.kind === 'method' && !place.outline.isTrivial),
    decides: Math.log1p(place.outline.branches),
    ...(spectrum && coverageFeatures(spectrum, spectrum.lines.get(place) ?? [])),
  });
  const scored = places.filter(({ ordinal }) => scope.methodMask[ordinal]);
  const hasFailingLine = tests.every(({ line }) => line !== undefined);
  return { setting, spectrum, hasFailingLine, features: new Map(scored.map((place) => [place, featuresOf(place)])) };
}

function likenessTo(
  tests: readonly FailedTest[],
  { codebase, scope, methodSearch }: Clues,
): (place: IndexedMethod) => Features {
  const subjects = new Set(tests.map(({ method }) => subjectsOf(codebase).get(scope.fileOf(method))));
  const named = new Set(tests.flatMap(({ method }) => termsOf(method.outline.simpleName)));
  const words = weighText(tests.map(({ text }) => text).join('\n'));
  const [inBody, inLiterals, inName] = [
    methodSearch('body').shares(words),
    methodSearch('literals').shares(words),
    methodSearch('name').shares(words),
  ];
  return (place) => {
    const terms = termsOf(place.outline.simpleName);
    return {
      isUnderTest: Number(subjects.has(classNameOf(place))),
      readsLikeTest: inBody[place.ordinal]!,
      hasItsTexts: inLiterals[place.ordinal]!,
      namedLikeTest: inName[place.ordinal]!,
      inTestName: terms.filter((term) => named.has(term)).length / (terms.length || 1),
    };
  };
}

function coverageFeatures(spectrum: Spectrum, lines: CoveredLine[]): Features {
  const { passingRuns } = spectrum.coverage;
  const byLine = ([, failing, passing]: CoveredLine): number => spectrum.ochiai(failing, passing);
  const byBranch = ([, failing, passing, sameWay = passing]: CoveredLine): number => spectrum.ochiai(failing, sameWay);
  const late = lines.filter(([, , , , step = 2]) => step > 0);
  const fresh = lines.filter(([, , , , step = 2]) => step === 2);
  const most = maxOf(lines, ([, , passing]) => passing);
  const fewest = Math.min(most, ...lines.map(([, , passing, sameWay = passing]) => sameWay));
  return {
    rareLine: maxOf(lines, byLine),
    rareBranch: maxOf(lines, byBranch),
    fewPassing: lines.length > 0 ? 1 - Math.log1p(fewest) / Math.log1p(passingRuns || 1) : 0,
    ownLines: Math.log1p(lines.filter(([, , passing]) => passing === 0).length),
    ownWay: Math.log((1 + most) / (1 + fewest)),
    ranLines: Math.log1p(lines.length),
    ranLast: Number(late.length > 0),
    ranOnlyLast: Number(fresh.length > 0),
    rareLast: maxOf(fresh, byBranch),
    leftByException: Number(lines.length === 0),
  };
}
