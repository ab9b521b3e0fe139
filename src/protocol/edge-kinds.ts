import type { ChainStep } from './method';

/** How an edge reads between the names of its two ends. `{}` stands for its detail. */
export interface EdgeWording {
  forward: string;
  backward: string;
}

/** The kinds of edge that frameworks derive. The graph, chains, leads and exports need nothing but a line here. */
export const DERIVED_KINDS = {
  publishes: { forward: 'publishes {} to', backward: 'receives {} from' },
  sends: { forward: 'sends {} to', backward: 'receives {} from' },
  requests: { forward: 'requests {} from', backward: 'serves {} to' },
  redirects: { forward: 'redirects to', backward: 'is redirected to by' },
  runs: { forward: 'runs the SQL of', backward: 'gives its SQL to' },
  renders: { forward: 'renders', backward: 'is rendered by' },
  includes: { forward: 'includes', backward: 'is included by' },
  creates: { forward: 'has the framework call', backward: 'is set up by' },
  injects: { forward: 'gets the bean {} from', backward: 'gives the bean {} to' },
  dispatches: { forward: 'calls the bean {} at', backward: 'is called as the bean {} by' },
  advised: { forward: 'is advised by', backward: 'advises' },
  guarded: { forward: 'is guarded by', backward: 'guards' },
  maps: { forward: 'maps with the help of', backward: 'helps to map in' },
  triggers: { forward: 'sets off {} in', backward: 'is set off as {} by' },
  validates: { forward: 'has {} checked by', backward: 'checks {} for' },
} as const satisfies Record<string, EdgeWording>;

export type DerivedKind = keyof typeof DERIVED_KINDS;

const REVERSE = 'reverse-';

/** The `via` of a step that follows a derived edge backward. */
export function reverseVia(kind: string): string {
  return REVERSE + kind;
}

export function isReverseVia(via: string | undefined): boolean {
  return via?.startsWith(REVERSE) ?? false;
}

/** For a kind that only a later release knows. */
const UNKNOWN_KIND: EdgeWording = { forward: 'leads to', backward: 'is reached from' };

const PLAIN_PHRASES = new Map([
  ['call', 'calls'],
  ['caller', 'called by'],
  ['override', 'overridden in'],
  ['field', 'shares a field with'],
  ['search', 'led the agents to search for {}, found in'],
]);

/** The words between the name of the step before and this step's. The detail is the user's text, and needs escaping. */
export function viaPhrase({ via = 'call', detail }: Pick<ChainStep, 'via' | 'detail'>): string {
  const isBackward = isReverseVia(via);
  const kind = isBackward ? via.slice(REVERSE.length) : via;
  const wording: EdgeWording = Object.hasOwn(DERIVED_KINDS, kind) ? DERIVED_KINDS[kind as DerivedKind] : UNKNOWN_KIND;
  const phrase = PLAIN_PHRASES.get(via) ?? (isBackward ? wording.backward : wording.forward);
  return detail ? phrase.replace('{}', () => detail) : phrase.replace(/ \{\}|\{\} /, '');
}
