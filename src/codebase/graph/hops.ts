import type { Relation } from '../codebase';
import type { Row } from './kuzu-driver';

/** A step from one method to another, by the keys of their nodes. */
export interface Hop {
  origin: number;
  method: number;
  lineOffset: number;
  isGuess: boolean;
  field?: string;
}

const ORIGINS = `MATCH (origin:Method) WHERE origin.key IN CAST($keys AS INT64[]) WITH origin`;
const COLUMNS = 'origin.key AS origin, other.key AS method, edge.lineOffset AS lineOffset, edge.guessed AS guessed';

const direct = (pattern: string): string => `${ORIGINS} MATCH ${pattern} RETURN ${COLUMNS}`;
/** Several files can give rise to the same override, and it counts once. */
const overriding = (pattern: string): string =>
  `${ORIGINS} MATCH ${pattern}
   RETURN origin.key AS origin, other.key AS method, 0 AS lineOffset, min(edge.guessed) AS guessed`;
const throughField = (own: string, others: string): string =>
  `${ORIGINS} MATCH (origin)-[:${own}]->(field:Field) WITH origin, field
   MATCH (field)<-[edge:${others}]-(other:Method) WHERE other.key <> origin.key
   RETURN ${COLUMNS}, field.name AS field`;

/** Each takes `$keys`, a list written as text. */
export const HOP_QUERIES: Record<Relation, string> = {
  callees: direct('(origin)-[edge:Calls]->(other:Method)'),
  callers: direct('(origin)<-[edge:Calls]-(other:Method)'),
  overridden: overriding('(origin)-[edge:Overrides]->(other:Method)'),
  overriders: overriding('(origin)<-[edge:Overrides]-(other:Method)'),
  writers: throughField('Reads', 'Writes'),
  readers: throughField('Writes', 'Reads'),
};

/** The WebAssembly build returns numbers boxed. */
export function hopOf({ origin, method, lineOffset, guessed, field }: Row): Hop {
  return {
    origin: Number(origin),
    method: Number(method),
    lineOffset: Number(lineOffset),
    isGuess: Number(guessed) === 1,
    field: field === undefined ? undefined : String(field),
  };
}
