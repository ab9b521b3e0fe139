import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, sumOf } from '../../src/ranking/collections';
import { bootstrapInterval, mean } from '../ranking/statistics';
import type { Ranked } from './rank';

/** One bug, ranked in several ways. The first is what the others are compared with. */
export interface Bug {
  repo: string;
  /** Those that get a table of their own, beside the repository. */
  groups?: string[];
  arms: Record<string, Ranked>;
}

/** One file of JSON for each case, so that a run resumes. */
export class CaseFiles<Value> {
  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true });
  }

  has(id: string): boolean {
    return existsSync(this.pathOf(id));
  }

  get(id: string): Value | undefined {
    return this.has(id) ? JSON.parse(readFileSync(this.pathOf(id), 'utf8')) : undefined;
  }

  set(id: string, value: Value): void {
    writeFileSync(this.pathOf(id), JSON.stringify(value));
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id.replace(/[^\w.-]/g, '+')}.json`);
  }
}

export function printTable(bugs: Bug[]): void {
  const members = bugs.flatMap((bug) => ['all', ...(bug.groups ?? []), bug.repo].map((group) => ({ group, bug })));
  console.log('| Bugs | Given | MRR | HIT@1 | HIT@10 | Gain in MRR, 95% |\n| --- | --- | --- | --- | --- | --- |');
  for (const [group, own] of groupBy(members, ({ group }) => group)) {
    const arms = Object.keys(own[0]!.bug.arms);
    const worthsOf = (arm: string, worth: (rank: number) => number): number[] =>
      own.map(({ bug }) => sumOf(bug.arms[arm]!.chances.entries(), ([at, chance]) => chance * worth(at + 1)));
    const base = worthsOf(arms[0]!, (rank) => 1 / rank);
    for (const arm of arms) {
      const reciprocals = worthsOf(arm, (rank) => 1 / rank);
      const figures = [reciprocals, worthsOf(arm, (rank) => Number(rank === 1)), worthsOf(arm, () => 1)].map(mean);
      const gain = bootstrapInterval(reciprocals.map((value, at) => value - base[at]!)).map((end) => end.toFixed(3));
      const cells = [`${group}, ${own.length}`, arm, ...figures.map((figure) => figure.toFixed(3)), gain.join(' to ')];
      console.log(`| ${cells.join(' | ')} |`);
    }
  }
}
