import type { IndexedMethod } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { Tally } from '../collections';
import { ofFewMethods } from './feature';
import { namingStrengths } from './named-methods';
import type { Signal } from './signal';

const WEIGHTS = { behindProxy: 3.5, named: 3.5 };
const PROXY = /\$Proxy\d+$/;
const CARRYING_OUT = new Set(['runs', 'requests']);

/** The report points at a method that is only declared, and this statement or handler is its body. */
export const declaredOnly: Signal = {
  group: 'application',
  read(clues) {
    const { codebase } = clues;
    const proxied = calledThroughProxy(clues);
    const declared = new Tally(proxied.map((method) => [method, WEIGHTS.behindProxy]));
    for (const [method, strength] of namingStrengths(clues)) {
      if (!method.outline.hasBody) declared.raise(method, WEIGHTS.named * strength);
    }
    const quoted = runningQuotedSql(clues);
    if (declared.size + quoted.length === 0) return {};
    const edges = codebase.nearby([...declared.keys()], 'targets').filter(({ via }) => CARRYING_OUT.has(via));
    const weights = new Tally<IndexedMethod>();
    const reasons = new Map<IndexedMethod, string>();
    for (const place of quoted) {
      weights.raise(place, WEIGHTS.behindProxy);
      reasons.set(place, 'is run by the top frame of the stack trace');
    }
    for (const { origin, method } of edges) {
      weights.raise(method, declared.of(origin));
      reasons.set(
        method,
        `carries out ${origin.name}, which ${proxied.includes(origin) ? 'is on the stack trace' : 'the report names'}`,
      );
    }
    // A repository's method has its query in an annotation, or in its name.
    for (const method of proxied.filter((method) => !edges.some(({ origin }) => origin === method))) {
      if (codebase.nearby([method], 'overriders').length > 0) continue;
      weights.raise(method, declared.of(method));
      reasons.set(method, 'is on the stack trace as a proxy');
    }
    return { logOdds: ofFewMethods(weights), bearing: 'direct', reason: (method) => reasons.get(method) };
  },
};

/** A proxy's frame has only a method's name, and the frame under it tells whose method that is. */
function calledThroughProxy({ evidence, codebase }: Clues): IndexedMethod[] {
  const [top] = evidence.frames;
  const above = top?.trace.frames[top.trace.frames.indexOf(top.printed) - 1];
  if (!top || !above || !PROXY.test(above.className)) return [];
  return codebase
    .nearby([top.method], 'callees')
    .map(({ method }) => method)
    .filter(({ outline }) => !outline.hasBody && outline.simpleName === above.methodName);
}

/** People cut a trace down to their own frames. The SQL in its message then tells which call of the top one failed. */
function runningQuotedSql({ evidence, codebase }: Clues): IndexedMethod[] {
  const [top] = evidence.frames;
  const quoted = new Set(evidence.pointers.filter(({ isRun }) => isRun).map(({ place }) => place));
  if (!top || quoted.size === 0) return [];
  const callees = codebase.nearby([top.method], 'callees').map(({ method }) => method);
  const statements = codebase.nearby(callees, 'targets').filter(({ via }) => via === 'runs');
  return [...callees, ...statements.map(({ method }) => method)].filter((place) => quoted.has(place));
}
