import { lastSegment } from '../../src/ranking/scope';
import { sumOf } from '../../src/ranking/collections';
import type { Match } from '../../src/ranking/match';
import type { Case } from './cases';

export const METRICS = ['map', 'mrr', 'hit1', 'hit5', 'hit10', 'recall100'] as const;
export type Metric = (typeof METRICS)[number];
export type Scores = Record<Metric, number>;

export const LEVELS = ['method', 'file'] as const;
export type Level = (typeof LEVELS)[number];

/** How far down a list is read. */
export const DEPTH = 100;
export const TOP = 10;

export interface RankedMethod {
  file: string;
  /** Simple, or with its class: `add`, `Cart.add`, `Cart.<init>`. */
  name: string;
  startLine: number;
  endLine: number;
}

export interface RankedLists {
  methods: RankedMethod[];
  files: string[];
  /** The first method's score, where that is a chance. */
  chance?: number;
  match?: Match;
}

/** A method hits a faulty one if it lies within it, or has its name and overlaps it. */
export function hits(ranked: RankedMethod, faulty: RankedMethod): boolean {
  if (ranked.file !== faulty.file) return false;
  if (ranked.startLine >= faulty.startLine && ranked.endLine <= faulty.endLine) return true;
  const overlaps = ranked.startLine <= faulty.endLine && ranked.endLine >= faulty.startLine;
  return overlaps && lastSegment(ranked.name.replace(/\.<init>$/, '')) === faulty.name;
}

export type Truth = Pick<Case, 'methods' | 'files' | 'changed'>;

export function isCode(file: string): boolean {
  return /\.(java|kts?)$/.test(file);
}

/** A test for each faulty item. Where only lines are known, an item is a file, and in code a hit holds such a line. */
export function targetsOf({ methods, changed }: Truth): ((ranked: RankedMethod) => boolean)[] {
  if (!changed) return methods.map((faulty) => (ranked) => hits(ranked, faulty));
  return changed.map(({ file, lines }) => (ranked) => {
    const holdsLine = lines.some((line) => ranked.startLine <= line && line <= ranked.endLine);
    return ranked.file === file && (holdsLine || !isCode(file));
  });
}

/** MAP and MRR read the first ten. Each faulty item counts once. */
export function scoreList<Item, Target>(
  ranked: Item[],
  faulty: Target[],
  isHit: (ranked: Item, faulty: Target) => boolean,
): Scores {
  const missing = new Set(faulty);
  const ranks: number[] = [];
  ranked.slice(0, DEPTH).forEach((item, index) => {
    const found = [...missing].find((target) => isHit(item, target));
    if (found !== undefined && missing.delete(found)) ranks.push(index + 1);
  });
  const first = ranks[0] ?? Infinity;
  return {
    map: sumOf(ranks.entries(), ([before, rank]) => (rank <= TOP ? (before + 1) / rank : 0)) / faulty.length,
    mrr: first <= TOP ? 1 / first : 0,
    hit1: Number(first <= 1),
    hit5: Number(first <= 5),
    hit10: Number(first <= TOP),
    recall100: ranks.length / faulty.length,
  };
}

export function scoreCase({ methods, files }: RankedLists, truth: Truth): Record<Level, Scores> {
  return {
    method: scoreList(methods, targetsOf(truth), (ranked, isHit) => isHit(ranked)),
    file: scoreList(files, truth.files, (ranked, faulty) => ranked === faulty),
  };
}

/** Files rank in the order in which their methods first appear. */
export function listsOf(methods: RankedMethod[]): RankedLists {
  return { methods: methods.slice(0, DEPTH), files: [...new Set(methods.map(({ file }) => file))].slice(0, DEPTH) };
}
