import { pairJavaRecords, type JavaRecord, type SourceRecords } from '../source-record';
import type { KuzuDatabase, Parameters } from './kuzu-driver';
import { EDGE_ENDS, EDGE_TABLES, NODE_TABLES, nodesOf, type GraphNode, type StoredEdge } from './schema';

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
  for (const { was, is } of pairJavaRecords(before, after)) {
    if (was?.hash !== is?.hash) compare(nodesIn(was), nodesIn(is), ({ table, name }) => table + name, update.nodes);
    if (was?.links?.hash !== is?.links?.hash) {
      compare(edgesIn(was), edgesIn(is), (edge) => Object.values(edge).join(), update.edges);
    }
    if (sizeOf(update) > limit) return undefined;
  }
  return update;
}

/** One transaction, with a prepared statement for each node and edge. */
export function applyUpdate(database: KuzuDatabase, { nodes, edges }: GraphUpdate): void {
  database.run('BEGIN TRANSACTION');
  for (const edge of edges.removed) {
    const [from, to] = endPatterns(edge);
    database.run(
      `MATCH ${from}-[edge:${edge.table}]->${to} WHERE edge.owner = CAST($owner AS INT64) DELETE edge`,
      identityOf(edge),
    );
  }
  for (const { table, key } of nodes.removed) {
    database.run(`MATCH (member:${table} {key: CAST($key AS INT64)}) DETACH DELETE member`, { key: String(key) });
  }
  for (const { table, key, file, name } of nodes.added) {
    database.run(`CREATE (:${table} {key: CAST($key AS INT64), file: $file, name: $name})`, {
      key: String(key),
      file,
      name,
    });
  }
  for (const edge of edges.added) {
    database.run(
      `MATCH ${endPatterns(edge).join(', ')}
       CREATE (a)-[:${edge.table} {
         lineOffset: CAST($lineOffset AS INT64), guessed: CAST($guessed AS INT64), owner: CAST($owner AS INT64)
       }]->(b)`,
      { ...identityOf(edge), lineOffset: String(edge.lineOffset), guessed: String(edge.guessed) },
    );
  }
  database.run('COMMIT');
}

function endPatterns({ table }: StoredEdge): [string, string] {
  const [from, to] = EDGE_ENDS[table];
  return [`(a:${from} {key: CAST($a AS INT64)})`, `(b:${to} {key: CAST($b AS INT64)})`];
}

function identityOf({ from, to, owner }: StoredEdge): Parameters {
  return { a: String(from), b: String(to), owner: String(owner) };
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
