import { groupBy, maxOf } from '../../src/ranking/collections';
import { LEVELS, METRICS, type Level, type Metric } from './metrics';
import type { Result } from './runs';
import { bootstrapInterval, cliffsDelta, mean, wilcoxonSignedRank } from './statistics';

export const METRIC_NAMES: Record<Metric, string> = {
  map: 'MAP',
  mrr: 'MRR',
  hit1: 'HIT@1',
  hit5: 'HIT@5',
  hit10: 'HIT@10',
  recall100: 'Recall@100',
};

/** A Markdown table that also reads well in a terminal. */
export function table(heading: string[], rows: string[][]): string {
  const widths = heading.map((_, column) => maxOf([heading, ...rows], (row) => row[column]!.length));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`;
  return [heading, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

export function meanOf(results: Result[], level: Level, metric: Metric): number {
  return mean(results.map((result) => result[level][metric]));
}

/** Every metric for methods and for files: overall, by kind of report, by number of faulty methods, by repository. */
export function summaryOf(results: Result[]): string {
  const slicings: ((result: Result) => string[])[] = [
    () => ['all'],
    ({ slices, kind }) => slices ?? [`kind ${kind}`],
    ({ faultyMethods: count }) => (count ? [`faulty methods: ${count > 3 ? '4 or more' : count}`] : []),
    ({ repo }) => [repo],
  ];
  const slices = slicings.flatMap((namesOf) =>
    [...new Set(results.flatMap(namesOf))]
      .sort((left, right) => left.localeCompare(right))
      .map((name) => [name, results.filter((result) => namesOf(result).includes(name))] as const),
  );
  return LEVELS.map((level) =>
    table(
      [level === 'method' ? 'Methods' : 'Files', 'Cases', ...METRICS.map((metric) => METRIC_NAMES[metric])],
      slices.map(([name, slice]) => [
        name,
        String(slice.length),
        ...METRICS.map((metric) => meanOf(slice, level, metric).toFixed(3)),
      ]),
    ),
  ).join('\n\n');
}

/** The leader's score against how often it is right, by fifths, and how often each verdict has a hit in the first ten. */
export function calibrationOf(results: Result[]): string {
  const sorted = results.toSorted((left, right) => left.chance! - right.chance!);
  const fifths = groupBy(sorted.entries(), ([place]) => `fifth ${1 + Math.floor((5 * place) / sorted.length)}`);
  const groups = [
    ...[...fifths].map(([name, entries]) => [name, entries.map(([, result]) => result)] as const),
    ...groupBy(sorted, ({ match }) => `match: ${match}`),
  ];
  return table(
    ['', 'Cases', "Leader's score", 'HIT@1', 'HIT@10'],
    groups.map(([name, group]) => {
      const figures = [
        mean(group.map(({ chance }) => chance!)),
        meanOf(group, 'method', 'hit1'),
        meanOf(group, 'method', 'hit10'),
      ];
      return [name, String(group.length), ...figures.map((figure) => figure.toFixed(3))];
    }),
  );
}

/** Compares two runs on the cases that both have. */
export function comparisonOf(first: Result[], second: Result[]): string {
  const secondById = new Map(second.map((result) => [result.id, result]));
  const shared = first.filter(({ id }) => secondById.has(id));
  if (shared.length === 0) return 'The runs have no case in common.';
  const rows = LEVELS.flatMap((level) =>
    METRICS.map((metric) => {
      const left = shared.map((result) => result[level][metric]);
      const right = shared.map(({ id }) => secondById.get(id)![level][metric]);
      const differences = left.map((value, index) => value - right[index]!);
      return [
        `${level} ${METRIC_NAMES[metric]}`,
        ...[left, right, differences].map((values) => mean(values).toFixed(3)),
        bootstrapInterval(differences)
          .map((bound) => bound.toFixed(3))
          .join(' to '),
        wilcoxonSignedRank(differences).toPrecision(2),
        cliffsDelta(left, right).toFixed(3),
      ];
    }),
  );
  return table(
    [`${shared.length} cases`, 'First', 'Second', 'Difference', '95% interval', 'Wilcoxon p', "Cliff's delta"],
    rows,
  );
}

/** The headline figures of several runs, one row each. */
export function overviewOf(runs: [name: string, results: Result[]][]): string {
  return table(
    ['', ...METRICS.map((metric) => METRIC_NAMES[metric]), 'File MRR', 'MRR on prose'],
    runs.map(([name, results]) => {
      const prose = results.filter(({ kind }) => kind === 'NL');
      const figures = [...METRICS.map((metric) => meanOf(results, 'method', metric)), meanOf(results, 'file', 'mrr')];
      return [
        name,
        ...figures.map((figure) => figure.toFixed(3)),
        prose.length ? meanOf(prose, 'method', 'mrr').toFixed(3) : '',
      ];
    }),
  );
}
