import { changedJavaRecords, type JavaRecord, type SourceRecords } from '../source-record';
import type { KuzuDatabase } from './kuzu-driver';
import {
  EDGE_ENDS,
  EDGE_TABLES,
  NODE_TABLES,
  nodesOf,
  type EdgeTable,
  type GraphNode,
  type StoredEdge,
} from './schema';

interface Difference<Item> {
  removed: Item[];
  added: Item[];
}

export interface GraphUpdate {
  nodes: Difference<GraphNode>;
  edges: Difference<StoredEdge>;
}

export function sizeOf({ nodes, edges }: GraphUpdate): number {
  return nodes.removed.length + nodes.added.length + edges.removed.length + edges.added.length;
}

/** The nodes and edges by which two states differ, or nothing once they are more than `limit`. */
export function planUpdate(before: SourceRecords, after: SourceRecords, limit: number): GraphUpdate | undefined {
  const update: GraphUpdate = { nodes: { removed: [], added: [] }, edges: { removed: [], added: [] } };
  for (const { was, is } of changedJavaRecords(before, after)) {
    if (was?.hash !== is?.hash) compare(nodesIn(was), nodesIn(is), ({ table, name }) => table + name, update.nodes);
    if (was?.links?.hash !== is?.links?.hash) {
      compare(edgesIn(was), edgesIn(is), (edge) => Object.values(edge).join(), update.edges);
    }
    if (sizeOf(update) > limit) return undefined;
  }
  // A node takes its edges with it.
  const gone = new Set(update.nodes.removed.map(({ key }) => key));
  update.edges.removed = update.edges.removed.filter(({ from, to }) => !gone.has(from) && !gone.has(to));
  return update;
}

/** One transaction, with a prepared statement for each node and edge. */
export function applyUpdate(database: KuzuDatabase, { nodes, edges }: GraphUpdate): void {
  database.run('BEGIN TRANSACTION');
  for (const { table, from, to, owner } of edges.removed) {
    const [start, end] = endPatterns(table);
    database.run(`MATCH ${start}-[edge:${table}]->${end} WHERE edge.owner = $owner DELETE edge`, {
      a: from,
      b: to,
      owner,
    });
  }
  for (const { table, key } of nodes.removed) {
    database.run(`MATCH (member:${table} {key: $key}) DETACH DELETE member`, { key });
  }
  for (const { table, ...properties } of nodes.added) {
    database.run(`CREATE (:${table} {key: $key, file: $file, name: $name})`, properties);
  }
  for (const { table, from, to, ...properties } of edges.added) {
    const edge = `[:${table} {lineOffset: $lineOffset, guessed: $guessed, owner: $owner}]`;
    database.run(`MATCH ${endPatterns(table).join(', ')} CREATE (a)-${edge}->(b)`, { a: from, b: to, ...properties });
  }
  database.run('COMMIT');
}

function endPatterns(table: EdgeTable): [string, string] {
  const [from, to] = EDGE_ENDS[table];
  return [`(a:${from} {key: $a})`, `(b:${to} {key: $b})`];
}

function nodesIn(record?: JavaRecord): GraphNode[] {
  return record ? NODE_TABLES.flatMap((table) => nodesOf(table, record.file, record.parsed.outline)) : [];
}

function edgesIn(record?: JavaRecord): StoredEdge[] {
  return EDGE_TABLES.flatMap((table) => record?.links?.edges(table) ?? []);
}

function compare<Item>(was: Item[], is: Item[], identify: (item: Item) => string, into: Difference<Item>): void {
  const unmatched = new Map(was.map((item) => [identify(item), item]));
  for (const item of is) if (!unmatched.delete(identify(item))) into.added.push(item);
  for (const item of unmatched.values()) into.removed.push(item);
}
