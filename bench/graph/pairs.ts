import type { GraphEdge, Method } from '../../src/protocol/method';

export const TARGET = { precision: 0.99, recall: 0.97 };

/** Distinct pairs of caller and callee, each with the line of a call. */
export type Pairs = Map<string, number>;

/** Names a place as JavacCalls.java does. The last line tells overloads apart. */
function placeOf({ file, endLine, name }: Method): string {
  return `${file}:${endLine}:${name.slice(name.lastIndexOf('.') + 1)}`;
}

export function pairOf({ from, to }: Pick<GraphEdge, 'from' | 'to'>): string {
  return `${placeOf(from)} -> ${placeOf(to)}`;
}

export function readJavacCalls(output: string): { errors: number; pairs: Pairs } {
  const [errors, ...rows] = output.trim().split(/\r?\n/);
  const calls = rows.map((row) => row.split('\t'));
  return {
    errors: Number(errors),
    pairs: new Map(calls.map(([from, to, line]) => [`${from} -> ${to}`, Number(line)])),
  };
}

export interface Comparison {
  wrong: [pair: string, line: number][];
  missed: [pair: string, line: number][];
  precision: number;
  recall: number;
}

export function compare(found: Pairs, expected: Pairs): Comparison {
  const wrong = [...found].filter(([pair]) => !expected.has(pair));
  const missed = [...expected].filter(([pair]) => !found.has(pair));
  return { wrong, missed, precision: 1 - wrong.length / found.size, recall: 1 - missed.length / expected.size };
}
