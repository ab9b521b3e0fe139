import type { KuzuDatabase } from './kuzu-driver';

/** A longer way explains nothing to a reader. */
const MAX_PATH_EDGES = 12;

/** One search backwards from the end serves any number of starts. */
const SHORTEST_PATH = `
  MATCH (last:Method {key: $last})<-[way:Calls|OverriddenBy|Derived* SHORTEST 1..${MAX_PATH_EDGES}]-(first:Method)
  WHERE first.key IN CAST($firsts AS INT64[])
  RETURN first.key AS firstKey, properties(nodes(way), 'key') AS between, length(way) AS edges
  ORDER BY edges, firstKey LIMIT 1`;

/** The keys of the methods on a shortest way that control can take from any of `firsts` to `last`. */
export function queryPath(database: KuzuDatabase, firsts: readonly number[], last: number): number[] | undefined {
  const [row] = database.run(SHORTEST_PATH, { firsts: `[${firsts.join()}]`, last });
  return row && [Number(row.firstKey), ...(row.between as unknown[]).map(Number).reverse(), last];
}
