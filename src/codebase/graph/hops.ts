import type { Relation } from '../codebase';
import type { Row } from './kuzu-driver';
import type { EdgeTable } from './schema';

/** A step from one method to another, by the keys of their nodes. */
export interface Hop {
  origin: number;
  method: number;
  lineOffset: number;
  isGuess: boolean;
  field?: string;
}

const COLUMNS = 'origin.key AS origin, other.key AS method, edge.lineOffset AS lineOffset, edge.guessed AS guessed';

/** The hint fixes the order of joins. A plan that does not start from the origins reads every edge, at ten times the cost. */
function fromOrigins(pattern: string, joins = '(origin JOIN edge) JOIN other'): string {
  return `MATCH (origin:Method)${pattern}(other:Method) WHERE origin.key IN CAST($keys AS INT64[]) HINT ${joins}`;
}

function calling(pattern: string): string {
  return `${fromOrigins(pattern)} RETURN ${COLUMNS}`;
}

/** Several files can give rise to the same override, and it counts once. */
function overriding(pattern: string): string {
  return `${fromOrigins(pattern)}
    RETURN origin.key AS origin, other.key AS method, 0 AS lineOffset, min(edge.guessed) AS guessed`;
}

function sharingField(own: EdgeTable, others: EdgeTable): string {
  const pattern = `-[own:${own}]->(field:Field)<-[edge:${others}]-`;
  return `${fromOrigins(pattern, '(((origin JOIN own) JOIN field) JOIN edge) JOIN other')}
    RETURN ${COLUMNS}, field.name AS field`;
}

/** Each takes `$keys`, a list written as text. */
export const HOP_QUERIES: Record<Relation, string> = {
  callees: calling('-[edge:Calls]->'),
  callers: calling('<-[edge:Calls]-'),
  overridden: overriding('-[edge:Overrides]->'),
  overriders: overriding('<-[edge:Overrides]-'),
  writers: sharingField('Reads', 'Writes'),
  readers: sharingField('Writes', 'Reads'),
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
