import type { Outline } from '../../facts/outline';
import { fingerprint } from '../fingerprint';

export const NODE_TABLES = ['Method', 'Type', 'Field'] as const;
export type NodeTable = (typeof NODE_TABLES)[number];

/** Each table of edges, with the tables at its two ends. */
export const EDGE_ENDS = {
  Calls: ['Method', 'Method'],
  Overrides: ['Method', 'Method'],
  Reads: ['Method', 'Field'],
  Writes: ['Method', 'Field'],
  Extends: ['Type', 'Type'],
} as const satisfies Record<string, readonly [NodeTable, NodeTable]>;
export type EdgeTable = keyof typeof EDGE_ENDS;
export const EDGE_TABLES = Object.keys(EDGE_ENDS) as EdgeTable[];

export const SCHEMA: readonly string[] = [
  ...NODE_TABLES.map((table) => `CREATE NODE TABLE ${table}(key INT64 PRIMARY KEY, file STRING, name STRING)`),
  ...Object.entries(EDGE_ENDS).map(
    ([table, [from, to]]) =>
      `CREATE REL TABLE ${table}(FROM ${from} TO ${to}, lineOffset INT64, guessed INT64, owner INT64)`,
  ),
];

export interface GraphNode {
  table: NodeTable;
  key: number;
  file: string;
  name: string;
}

export interface StoredEdge {
  table: EdgeTable;
  from: number;
  to: number;
  /** Counted from the first line of `from`, so that an edit leaves the edges of the methods below it alone. */
  lineOffset: number;
  /** 1 for a guess, else 0. */
  guessed: number;
  /**
   * 0 for an edge that belongs to the file of `from`. A class can also make one inherited method override another, and
   * each file that does so has an edge of its own, marked with its fingerprint.
   */
  owner: number;
}

export function methodId(file: string, key: string): string {
  return `${file}#${key}`;
}

export function keyOfMethodId(id: string): number {
  const fileEnd = id.lastIndexOf('.java#') + '.java'.length;
  return keysIn(id.slice(0, fileEnd))(id.slice(fileEnd + 1));
}

/** Gives the key of the node for each name in a file. */
export function keysIn(file: string): (name: string) => number {
  const context = fingerprint(file);
  return (name) => fingerprint(name, context);
}

/** The nodes of one table that a file declares. Broken code may declare a name twice; it stands once. */
export function nodesOf(table: NodeTable, file: string, outline: Outline): GraphNode[] {
  const keyOf = keysIn(file);
  return Array.from(new Set(namesIn(table, outline)), (name) => ({ table, key: keyOf(name), file, name }));
}

function namesIn(table: NodeTable, { methods, types }: Outline): string[] {
  if (table === 'Method') return methods.map(({ key }) => key);
  if (table === 'Type') return types.map(({ name }) => name);
  return types.flatMap(({ name, fields }) => fields.map((field) => `${name}.${field}`));
}
