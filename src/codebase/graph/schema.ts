import type { MemberReference } from '../../facts/edges';
import type { TypeOutline } from '../../facts/outline';
import type { StoredOutline } from '../analysis/stored-outline';
import { fingerprint, paired } from '../fingerprint';

export const NODE_TABLES = ['Method', 'Field'] as const;
export type NodeTable = (typeof NODE_TABLES)[number];

/**
 * Each table of edges, with the table at its far end. All start at a method, and those between methods point the way
 * that control flows. `Derived` holds every kind that frameworks derive.
 */
export const EDGE_TARGETS = {
  Calls: 'Method',
  OverriddenBy: 'Method',
  Derived: 'Method',
  Reads: 'Field',
  Writes: 'Field',
} as const satisfies Record<string, NodeTable>;
export type EdgeTable = keyof typeof EDGE_TARGETS;
export const EDGE_TABLES = Object.keys(EDGE_TARGETS) as EdgeTable[];

export const SCHEMA: readonly string[] = [
  ...NODE_TABLES.map((table) => `CREATE NODE TABLE ${table}(key INT64 PRIMARY KEY)`),
  ...Object.entries(EDGE_TARGETS).map(
    ([table, to]) => `CREATE REL TABLE ${table}(FROM Method TO ${to}, lineOffset INT64, guessed INT64, tag INT64)`,
  ),
];

export interface GraphNode {
  table: NodeTable;
  key: number;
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
   * Tells apart edges with the same ends, and is mostly 0. A derived edge has the fingerprint of its kind and detail.
   * Where a class makes one inherited method override another, the edge has the fingerprint of that class's file.
   */
  tag: number;
}

export function methodId(file: string, key: string): string {
  return `${file}#${key}`;
}

/** Gives the key of the node for each name in a file. */
export function keysIn(file: string): (name: string) => number {
  const context = fingerprint(file);
  return (name) => paired(context, fingerprint(name));
}

export function keyOf({ file, key }: MemberReference): number {
  return keysIn(file)(key);
}

/** The keys of one table's nodes that a file declares. Broken code may declare a name twice; it stands once. */
export function nodeKeysOf(table: NodeTable, file: string, outline: StoredOutline): number[] {
  const names =
    table === 'Method'
      ? outline.methods.map(({ keyFingerprint }) => keyFingerprint)
      : fieldNamesIn(outline.types).map(fingerprint);
  const context = fingerprint(file);
  return Array.from(new Set(names), (name) => paired(context, name));
}

export function fieldNamesIn(types: readonly TypeOutline[]): string[] {
  return types.flatMap(({ name, fields }) => fields.map((field) => `${name}.${field}`));
}
