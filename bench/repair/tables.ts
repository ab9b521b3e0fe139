import { type Arm, ARMS, type Attempt } from './arms';
import type { RepairCase, score } from './cases';

export interface Result extends Attempt {
  of: RepairCase;
  arm: Arm;
  score?: ReturnType<typeof score>;
}

const GROUPS: Record<string, (one: RepairCase) => boolean> = {
  'Compile failures': ({ failsAt }) => failsAt === 'compile',
  'Wrong answers': ({ failsAt }) => failsAt === 'run',
  'Syntax faults alone': ({ category }) => category === 'syntax',
  All: () => true,
};

const count = (results: Result[], counts: (result: Result) => unknown): string => String(results.filter(counts).length);
const mean = (results: Result[], value: (result: Result) => number, digits: number): string =>
  (results.reduce((sum, result) => sum + value(result), 0) / results.length).toFixed(digits);

const COLUMNS: Record<string, (results: Result[]) => string> = {
  Fixed: (results) => `${count(results, ({ score }) => score === 'fixed')} of ${results.length}`,
  'Wrong patches': (results) => count(results, ({ score }) => score && score !== 'fixed'),
  'First team': (results) => mean(results, ({ firstTeam }) => firstTeam, 1),
  Specialists: (results) => mean(results, ({ specialists }) => specialists, 1),
  Rounds: (results) => mean(results, ({ rounds }) => rounds, 1),
  'Prompt tokens': (results) => mean(results, ({ usage }) => usage.promptTokens, 0),
  'Output tokens': (results) => mean(results, ({ usage }) => usage.outputTokens, 0),
};

/** A Markdown table. From "First team" on, the columns are means for one case. */
export function tableOf(results: Result[]): string {
  const header = ['Cases', 'Arm', ...Object.keys(COLUMNS)];
  const rows = Object.entries(GROUPS).flatMap(([group, belongs]) =>
    Object.keys(ARMS).flatMap((arm) => {
      const own = results.filter((result) => result.arm === arm && belongs(result.of));
      return own.length > 0 ? [[group, arm, ...Object.values(COLUMNS).map((column) => column(own))]] : [];
    }),
  );
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
