import type { IndexedMethod } from '../../codebase/codebase';
import { type Features, weightedSum } from '../attachment-weights';
import { Tally } from '../collections';
import { type Failure, readFailure } from '../failing-test/failure-features';
import type { Feature } from './feature';
import type { Signal } from './signal';

/** All but cleared: coverage misses a method that throws at once, and code that should have run and did not. */
const NOT_RUN = -7;
/** What the middle one of the places that ran gains over a place that coverage says nothing about. */
const RAN = 1;

/** Code that only failing runs reach rises, and so does what a test's failing line leads to. */
export const failingTest: Signal = {
  group: 'attachments',
  read(clues) {
    const failure = readFailure(clues);
    if (!failure) return {};
    const { spectrum } = failure;
    return {
      bearing: spectrum ? 'direct' : 'specific',
      logOdds: logOddsOf(failure, clues.attachmentWeights[failure.setting]),
      reason: (place) => (spectrum ? coverageReason(place, failure) : sourceReason(place, failure)),
      lines: (place) => spectrum?.tellingLines(place).lines ?? [],
    };
  },
};

function logOddsOf({ features, spectrum }: Failure, weights: Features): Feature {
  const sums = new Tally([...features].map(([place, own]) => [place, weightedSum(own, weights)]));
  if (!spectrum) return sums.of;
  const middle = [...sums.values()].sort((left, right) => left - right)[sums.size >> 1] ?? 0;
  return (place) => (sums.has(place) ? sums.of(place) - middle + RAN : spectrum.isMeasured(place) ? NOT_RUN : 0);
}

function coverageReason(place: IndexedMethod, failure: Failure): string | undefined {
  const { spectrum, features, setting } = failure;
  const run = setting === 'run' ? 'test' : 'run';
  const { failingRuns, passingRuns } = spectrum!.coverage;
  const failing = failingRuns > 1 ? `failing ${run}s` : `the failing ${run}`;
  const reached = spectrum!.lines.get(place);
  if (!features.has(place)) return spectrum!.isMeasured(place) ? `did not run in ${failing}` : undefined;
  if (!reached) return sourceReason(place, failure);
  const { lines, isBranch } = spectrum!.tellingLines(place);
  if (lines.length > 0) {
    return isBranch
      ? `takes a branch in ${failing} that no passing ${run} took`
      : `${lines.length === 1 ? 'one of its lines' : `${lines.length} of its lines`} ran in ${failing} and in no passing one`;
  }
  const passing = Math.max(...reached.map(([, , passing]) => passing));
  const others = passingRuns > 1 ? `${passing} of ${passingRuns} passing ones` : 'the passing one';
  return passingRuns > 0 ? `ran in ${failing}, and in ${others}` : `ran in ${failing}`;
}

function sourceReason(place: IndexedMethod, { features, hasFailingLine }: Failure): string | undefined {
  const { fromFailingLine = 0, fromItsValues = 0, fromTest = 0 } = features.get(place) ?? {};
  if (hasFailingLine && fromFailingLine > 0) return 'the line at which the test fails leads here';
  if (hasFailingLine && fromItsValues > 0) return 'helps to make a value on which the test fails';
  return fromTest > 0 ? 'the test leads here' : undefined;
}
