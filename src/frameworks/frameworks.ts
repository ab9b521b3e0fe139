import type { DerivedEdge, MemberReference } from '../facts/edges';
import { advice } from './edges/advice';
import { constraints } from './edges/constraints';
import { entityCallbacks } from './edges/entity-callbacks';
import { events } from './edges/events';
import { guards } from './edges/guards';
import { httpClients } from './edges/http-clients';
import { injection } from './edges/injection';
import type { Link } from './edges/link';
import { mapStruct } from './edges/map-struct';
import { mappers } from './edges/mappers';
import { namedClasses } from './edges/named-classes';
import { topics } from './edges/topics';
import { views } from './edges/views';
import type { Program } from './program/program';

const MECHANISMS: readonly ((program: Program) => Link[])[] = [
  mappers,
  events,
  httpClients,
  views,
  injection,
  namedClasses,
  advice,
  guards,
  mapStruct,
  entityCallbacks,
  constraints,
  topics,
];

/** The edges that frameworks make when the application runs. Each stands once, as an exact one if it ever is. */
export function deriveEdges(program: Program): DerivedEdge[] {
  const edges = new Map<string, DerivedEdge>();
  const referenceTo = ({ file, key }: MemberReference): MemberReference => ({ file, key });
  for (const { kind, from, to, detail, isGuess } of MECHANISMS.flatMap((mechanism) => mechanism(program))) {
    const identity = [kind, from.place.file, from.place.key, to.file, to.key].join('\n');
    if (from.place === to || edges.get(identity)?.certainty === 'exact' || (isGuess && edges.has(identity))) continue;
    edges.set(identity, {
      kind,
      from: referenceTo(from.place),
      to: referenceTo(to),
      line: from.line,
      certainty: isGuess ? 'guessed' : 'exact',
      ...(detail && { detail }),
    });
  }
  return [...edges.values()];
}
