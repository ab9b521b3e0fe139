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

  const rareOf = (place: IndexedMethod): number => (spectrum ? coverageFeatures(spectrum, spectrum.lines.get(place) ?? []).rareBranch! : 0);
  const rare = new Tally(places.map((place) => [place, rareOf(place)]));
  const inFile = new Tally<string>();
  const ranInFile = new Tally<string>();
  for (const [place, own] of rare) { inFile.raise(place.file, own); ranInFile.add(place.file); }
  const [ofCallers, ofCallees, callees, callers] = [0, 0, 0, 0].map(() => new Tally<IndexedMethod>());
  const underStack = new Tally<IndexedMethod>();
  for (const { origin, method } of clues.codebase.nearby([...rare.keys()], 'callees')) {
    if (!rare.has(method) || origin === method) continue;
    if (!scope.fileOf(origin).isTest) { ofCallers!.raise(method, rare.of(origin)); underStack.raise(method, onStack.of(origin)); callers!.add(method); }
    ofCallees!.raise(origin, rare.of(method));
    callees!.add(origin);
  }
  const top = [...onStack.keys()].find((place) => !scope.fileOf(place).isTest);
  const expectsThrow = tests.some(({ text }) => /expected\s*=|assertThrows|assertFailsWith|\bfail\(/.test(text)) && !top;
  const featuresOf = (place: IndexedMethod): Features => ({
    ...(tests.length > 0 && {
      fromFailingLine: failing.of(place),
      fromItsValues: Math.max(failing.of(place), feeding.of(place)),
      fromTest: called.of(place),
      onStack: onStack.of(place),
      ...likeness(place),
    }),
    ...(!spectrum && { isReached: 1 }),
    xFileRare: inFile.of(place.file),
    xRanInFile: Math.log1p(ranInFile.of(place.file)),
    xCallerRare: ofCallers!.of(place),
    xCalleeRare: ofCallees!.of(place),
    xCallees: Math.log1p(callees!.of(place)),
    xCallers: Math.log1p(callers!.of(place)),
    xUnderStack: underStack.of(place),
    xTop: Number(place === top),
    xIsOnStack: Number(onStack.has(place)),
    xMayThrow: Number(expectsThrow && place.outline.throws.length > 0),
    xExpectsThrow: Number(expectsThrow) * failing.of(place),
    xAsserted: Number(!top) * Math.max(failing.of(place), feeding.of(place)),
    xDirect: Number(called.of(place) === 1),
    xTrivial: Number(place.outline.isTrivial),
    xPublic: Number(place.outline.visibility === 'public'),
    xInitializer: Number(place.outline.kind === 'field' || place.outline.simpleName === '<clinit>'),
    xLength: Math.log(1 + place.endLine - place.startLine),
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
    xFreshLines: Math.log1p(fresh.length),
    xRareEntry: Math.min(1, ...lines.map(byLine)),
    xOwnBranches: Math.log1p(lines.filter(([, , passing, sameWay]) => passing > 0 && sameWay === 0).length),
    xDistinct: Math.log1p(new Set(lines.map(([, , passing]) => passing)).size),
    rareLast: maxOf(fresh, byBranch),
    leftByException: Number(lines.length === 0),
  };
}
