import { DEFAULT_BUDGETS } from '../../src/protocol/settings';
import type { Usage } from '../../src/protocol/investigation';
import { maxOf } from '../../src/ranking/collections';
import { bootstrapInterval, mean } from '../ranking/statistics';
import { table } from '../ranking/tables';
import { ALWAYS_RIGHT, NO_MODEL, type Outcome } from './trials';

/** Every trial's outcome on one report. */
export type Row = Record<string, Outcome>;

const RESOURCES = Object.keys(DEFAULT_BUDGETS.quick) as (keyof Usage)[];

export function summaryOf(rows: Row[], trials: string[]): string {
  const isRetrieved = (row: Row): boolean => row[NO_MODEL]!.result.method.recall100 > 0;
  const [retrieved, missed] = [rows.filter(isRetrieved), rows.filter((row) => !isRetrieved(row))];
  const meanOf = (among: Row[], trial: string, figure: (outcome: Outcome) => number): string =>
    mean(among.flatMap((row) => (row[trial] ? [figure(row[trial])] : []))).toFixed(3);

  const accuracy = table(
    ['Simulated model', 'MAP', 'MRR', 'Change', '95% interval', 'HIT@1', 'HIT@10', 'HIT@1 if retrieved', 'Trust'],
    [NO_MODEL, ...trials].map((trial) => {
      const changes = rows
        .filter((row) => row[trial])
        .map((row) => row[trial]!.result.method.mrr - row[NO_MODEL]!.result.method.mrr);
      return [
        trial,
        meanOf(rows, trial, ({ result }) => result.method.map),
        meanOf(rows, trial, ({ result }) => result.method.mrr),
        signed(mean(changes)),
        intervalOf(changes),
        meanOf(rows, trial, ({ result }) => result.method.hit1),
        meanOf(rows, trial, ({ result }) => result.method.hit10),
        meanOf(retrieved, trial, ({ result }) => result.method.hit1),
        meanOf(rows, trial, ({ trust }) => trust),
      ];
    }),
  );
  const cost = table(
    ['Median (most)', 'Calls', 'Prompt tokens', 'Output tokens', 'Runs that fell back'],
    trials.map((trial) => {
      const outcomes = rows.flatMap((row) => row[trial] ?? []);
      const amounts = RESOURCES.map((resource) => {
        const most = maxOf(outcomes, ({ usage }) => usage[resource]);
        return `${median(outcomes.map(({ usage }) => usage[resource]))} (${most})`;
      });
      return [trial, ...amounts, String(outcomes.filter(({ failed }) => failed.length > 0).length)];
    }),
  );
  const reached = missed.filter((row) => row[ALWAYS_RIGHT]!.isBlamed).length;
  const first = missed.filter((row) => row[ALWAYS_RIGHT]!.result.method.hit1).length;
  return [
    `A simulation on ${rows.length} reports. No real model was asked.`,
    accuracy,
    cost,
    `A faulty method is among the 100 candidates in ${retrieved.length} reports. Of the other ${missed.length}, the ` +
      `model that is always right reaches one in ${reached} and ranks it first in ${first}.`,
  ].join('\n\n');
}

export function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${value.toFixed(3)}`;
}

/** The 95% interval of the mean change. */
export function intervalOf(changes: number[]): string {
  return bootstrapInterval(changes).map(signed).join(' to ');
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}
