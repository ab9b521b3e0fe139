import type { IndexedMethod } from '../codebase/codebase';
import { memoize, sumOf } from './collections';
import { featureNamed, unfitted, type Measurement } from './measure';
import type { Scorer } from './scorer';
import { tableOf } from './signals/feature';
import type { Reading } from './signals/signal';

/** The fitted scorer's view of a method, with what the other signals add. Any method may be asked about. */
export interface SecondPass {
  logOddsOf(method: IndexedMethod): number;
  /** What each signal adds to the method's log-odds, against the average method of the shortlist. */
  gainsOf(method: IndexedMethod): (reading: Reading) => number;
}

export function runSecondPass({ features, readings, shortlist }: Measurement, scorer: Scorer): SecondPass {
  const used = scorer.features.map((name) => featureNamed(features, name));
  const table = tableOf(used, shortlist);
  const rows = new Map(
    shortlist.map((method, row) => [method, table.subarray(row * used.length, (row + 1) * used.length)]),
  );
  const rowOf = (method: IndexedMethod): Float32Array => rows.get(method) ?? tableOf(used, [method]);
  const means = new Float64Array(used.length);
  const share = 1 / rows.size;
  for (const row of rows.values())
    for (let column = 0; column < row.length; column++) means[column]! += row[column]! * share;
  const columnsOf = memoize((reading: Reading) =>
    Object.keys(reading.features ?? {})
      .map((name) => scorer.features.indexOf(name))
      .filter((column) => column >= 0),
  );
  const given = unfitted(readings);
  return {
    logOddsOf: (method) => scorer.score(rowOf(method)) + sumOf(given, ({ feature }) => feature(method)),
    gainsOf(method) {
      const row = rowOf(method);
      const slopes = scorer.slopes(row);
      return (reading) =>
        sumOf(columnsOf(reading), (column) => slopes[column]! * (row[column]! - means[column]!)) +
        (reading.logOdds?.(method) ?? 0);
    },
  };
}
