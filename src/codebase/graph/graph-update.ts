import type { Links } from '../analysis/links';
import { changedRecords, isSearched, type ParsedRecord } from '../source-record';
import type { GraphVersion } from './graph-version';
import type { KuzuDatabase } from './kuzu-driver';
import { EDGE_TABLES, EDGE_TARGETS, NODE_TABLES, nodeKeysOf } from './schema';
import type { EdgeTable, GraphNode, StoredEdge } from './schema';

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
export function planUpdate(before: GraphVersion, after: GraphVersion, limit: number): GraphUpdate | undefined {
  const update: GraphUpdate = { nodes: { removed: [], added: [] }, edges: { removed: [], added: [] } };
  const compareEdges = (was: Links | undefined, is: Links | undefined): void => {
    if (was?.hash !== is?.hash) compare(edgesIn(was), edgesIn(is), update.edges);
  };
  compareEdges(before.derived, after.derived);
  for (const { was, is } of changedRecords(isSearched, before.records, after.records)) {
    if (was?.hash !== is?.hash) compare(nodesIn(was), nodesIn(is), update.nodes);
    compareEdges(was?.links, is?.links);
    if (sizeOf(update) > limit) break;
  }
  if (sizeOf(update) > limit) return undefined;
  // A node takes its edges with it.
  const gone = new Set(update.nodes.removed.map(({ key }) => key));
  update.edges.removed = update.edges.removed.filter(({ from, to }) => !gone.has(from) && !gone.has(to));
  return update;
}

/** One transaction, with a prepared statement for each node and edge. */
export function applyUpdate(database: KuzuDatabase, { nodes, edges }: GraphUpdate): void {
  database.run('BEGIN TRANSACTION');
  for (const { table, from, to, tag } of edges.removed) {
    const [start, end] = endPatterns(table);
    database.run(`MATCH ${start}-[edge:${table}]->${end} WHERE edge.tag = $tag DELETE edge`, {
      a: from,
      b: to,
      tag,
    });
  }
  for (const { table, key } of nodes.removed) {
    database.run(`MATCH (member:${table} {key: $key}) DETACH DELETE member`, { key });
  }
  for (const { table, key } of nodes.added) database.run(`CREATE (:${table} {key: $key})`, { key });
  for (const { table, from, to, ...properties } of edges.added) {
    const edge = `[:${table} {lineOffset: $lineOffset, guessed: $guessed, tag: $tag}]`;
    database.run(`MATCH ${endPatterns(table).join(', ')} CREATE (a)-${edge}->(b)`, { a: from, b: to, ...properties });
  }
  database.run('COMMIT');
}

function endPatterns(table: EdgeTable): [string, string] {
  return ['(a:Method {key: $a})', `(b:${EDGE_TARGETS[table]} {key: $b})`];
}

function nodesIn(record?: ParsedRecord): GraphNode[] {
  if (!record) return [];
  return NODE_TABLES.flatMap((table) =>
    nodeKeysOf(table, record.file, record.parsed.outline).map((key) => ({ table, key })),
  );
}

function edgesIn(links?: Links): StoredEdge[] {
  return EDGE_TABLES.flatMap((table) => links?.edges(table) ?? []);
}

function compare<Item extends object>(was: Item[], is: Item[], into: Difference<Item>): void {
  const identify = (item: Item): string => Object.values(item).join();
  const unmatched = new Map(was.map((item) => [identify(item), item]));
  for (const item of is) if (!unmatched.delete(identify(item))) into.added.push(item);
  for (const item of unmatched.values()) into.removed.push(item);
}
