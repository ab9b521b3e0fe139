import type { Relation } from '../codebase';
import type { KuzuDatabase, Row } from './kuzu-driver';
import type { EdgeTable } from './schema';

/** A step from one method to another, by the keys of their nodes. */
export interface Hop {
  origin: number;
  method: number;
  lineOffset: number;
  isGuess: boolean;
  field?: string;
}

/** Kuzu compares each method with each key of a list. Beyond this many keys, reading all edges is cheaper. */
const MAX_LISTED_KEYS = 5000;

interface HopQuery {
  /** What lies between `origin` and `other`. */
  path: string;
  /** The order of the joins. A plan that does not start from the origins reads every edge, at ten times the cost. */
  joins: string;
  columns: string;
}

const DIRECT_JOINS = '(origin JOIN edge) JOIN other';
const EDGE_COLUMNS = 'edge.lineOffset AS lineOffset, edge.guessed AS guessed';
/** Several files can give rise to the same override, and it counts once. */
const OVERRIDE_COLUMNS = '0 AS lineOffset, min(edge.guessed) AS guessed';

const QUERIES: Record<Relation, HopQuery> = {
  callees: { path: '-[edge:Calls]->', joins: DIRECT_JOINS, columns: EDGE_COLUMNS },
  callers: { path: '<-[edge:Calls]-', joins: DIRECT_JOINS, columns: EDGE_COLUMNS },
  overridden: { path: '-[edge:Overrides]->', joins: DIRECT_JOINS, columns: OVERRIDE_COLUMNS },
  overriders: { path: '<-[edge:Overrides]-', joins: DIRECT_JOINS, columns: OVERRIDE_COLUMNS },
  writers: throughField('Reads', 'Writes'),
  readers: throughField('Writes', 'Reads'),
};

function throughField(own: EdgeTable, others: EdgeTable): HopQuery {
  return {
    path: `-[own:${own}]->(field:Field)<-[edge:${others}]-`,
    joins: '(((origin JOIN own) JOIN field) JOIN edge) JOIN other',
    columns: `${EDGE_COLUMNS}, field.name AS field`,
  };
}

export function queryHops(database: KuzuDatabase, keys: readonly number[], relation: Relation): Hop[] {
  const { path, joins, columns } = QUERIES[relation];
  const match = `MATCH (origin:Method)${path}(other:Method)`;
  const result = `RETURN origin.key AS origin, other.key AS method, ${columns}`;
  if (keys.length <= MAX_LISTED_KEYS) {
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
function hopOf({ origin, method, lineOffset, guessed, field }: Row): Hop {
  return {
    origin: Number(origin),
    method: Number(method),
    lineOffset: Number(lineOffset),
    isGuess: Number(guessed) === 1,
    field: field === undefined ? undefined : String(field),
  };
}
