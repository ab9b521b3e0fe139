import { type Links, scanEdges } from '../analysis/links';
import type { AnyRelation } from '../codebase';
import type { KuzuDatabase, Row } from './kuzu-driver';
import type { EdgeTable, StoredEdge } from './schema';

/** A step from one method to another, by the keys of their nodes. */
export interface Hop {
  origin: number;
  method: number;
  lineOffset: number;
  isGuess: boolean;
  /** The edge's tag, or the key of the field that the step goes through. */
  tag: number;
}

/** Kuzu compares each method with each key of a list. Beyond this many keys, reading all edges is cheaper. */
const MAX_LISTED_KEYS = 5000;

/** The edge that reaches the neighbour, and for a step through a field the one that leaves the origin. */
const ROUTES: Record<AnyRelation, { table: EdgeTable; isForward: boolean; toField?: EdgeTable }> = {
  callees: { table: 'Calls', isForward: true },
  callers: { table: 'Calls', isForward: false },
  overriders: { table: 'OverriddenBy', isForward: true },
  overridden: { table: 'OverriddenBy', isForward: false },
  targets: { table: 'Derived', isForward: true },
  sources: { table: 'Derived', isForward: false },
  writers: { table: 'Writes', isForward: false, toField: 'Reads' },
  readers: { table: 'Reads', isForward: false, toField: 'Writes' },
};

export function queryHops(database: KuzuDatabase, keys: readonly number[], relation: AnyRelation): Hop[] {
  const { table, isForward, toField } = ROUTES[relation];
  const edge = isForward ? `-[edge:${table}]->` : `<-[edge:${table}]-`;
  const match = `MATCH (origin:Method)${toField ? `-[own:${toField}]->(field:Field)` : ''}${edge}(other:Method)`;
  const result = `RETURN origin.key AS origin, other.key AS method, edge.lineOffset AS lineOffset,
    edge.guessed AS guessed, ${toField ? 'field.key' : 'edge.tag'} AS tag`;
  if (keys.length <= MAX_LISTED_KEYS) {
    // A plan that does not start from the origins reads every edge, at ten times the cost.
    const joins = `(${toField ? '((origin JOIN own) JOIN field)' : 'origin'} JOIN edge) JOIN other`;
    const cypher = `${match} WHERE origin.key IN CAST($keys AS INT64[]) HINT ${joins} ${result}`;
    return database.run(cypher, { keys: `[${keys.join()}]` }).map(hopOf);
  }
  const wanted = new Set(keys);
  return database
    .run(`${match} ${result}`)
    .map(hopOf)
    .filter(({ origin }) => wanted.has(origin));
}

/** The WebAssembly build returns numbers boxed. */
function hopOf({ origin, method, lineOffset, guessed, tag }: Row): Hop {
  return {
    origin: Number(origin),
    method: Number(method),
    lineOffset: Number(lineOffset),
    isGuess: Number(guessed) === 1,
    tag: Number(tag),
  };
}

/** The same hops as `queryHops`, from one pass over the edges in memory. `own` are the links of the origins' files. */
export function scanHops(
  { all, own }: Record<'all' | 'own', readonly Links[]>,
  keys: readonly number[],
  relation: AnyRelation,
): Hop[] {
  const { table, isForward, toField } = ROUTES[relation];
  const hop = (origin: number, edge: StoredEdge, tag: number): Hop => {
    const { from, to, lineOffset, guessed } = edge;
    return { origin, method: isForward ? to : from, lineOffset, isGuess: guessed === 1, tag };
  };
  if (!toField) {
    const end = isForward ? 'from' : 'to';
    return scanEdges(relation === 'callees' ? own : all, table, end, keys).map((edge) =>
      hop(edge[end], edge, edge.tag),
    );
  }
  const originsByField = new Map<number, number[]>();
  for (const { from, to } of scanEdges(own, toField, 'from', keys)) {
    if (!originsByField.get(to)?.push(from)) originsByField.set(to, [from]);
  }
  return scanEdges(all, table, 'to', [...originsByField.keys()]).flatMap((edge) =>
    originsByField.get(edge.to)!.map((origin) => hop(origin, edge, edge.to)),
  );
}
