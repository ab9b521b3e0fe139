import type { IndexedMethod } from '../../codebase/codebase';
import { attachmentOf, type ValueOrigin } from '../../protocol/attachments';
import type { Signal } from './signal';

/** Set by judgment, since no benchmark has paused programs. A null's source ranks next to the frame that it reached. */
const STATES = [
  { pattern: /^null$/, words: 'is null', logOdds: 9 },
  { pattern: /^(?:""|\S+ size=0|\S+\[0\]@\S+)$/, words: 'is empty', logOdds: 3 },
  { pattern: /^-\d/, words: 'is negative', logOdds: 3 },
  { pattern: /^(?:NaN|-?Infinity)$/, words: 'is no finite number', logOdds: 3 },
  { pattern: /^/, words: 'is in use', logOdds: 1 },
];

/** The places that made the values which a paused program is using rise, most of all for a null. */
export const pausedValues: Signal = {
  group: 'attachments',
  read({ attachments, codebase, scope }) {
    const origins = attachmentOf(attachments, 'pause')?.origins;
    if (!origins) return {};
    const strongest = new Map<IndexedMethod, ValueOrigin>();
    for (const origin of origins.toSorted((left, right) => logOddsOf(left) - logOddsOf(right))) {
      const method = codebase.method(origin.id);
      if (method) strongest.set(scope.outermost(method), origin);
    }
    return {
      bearing: 'direct',
      logOdds: (method) => (strongest.has(method) ? logOddsOf(strongest.get(method)!) : 0),
      reason: (method) => (strongest.has(method) ? reasonOf(strongest.get(method)!) : undefined),
      lines(method) {
        const { id, offset } = strongest.get(method) ?? {};
        return id === method.id && offset !== undefined ? [method.startLine + offset] : [];
      },
    };
  },
};

function stateOf(value: string): (typeof STATES)[number] {
  return STATES.find(({ pattern }) => pattern.test(value))!;
}

function logOddsOf({ value, depth, among }: ValueOrigin): number {
  return stateOf(value).logOdds / (1 + depth / 2) / Math.sqrt(among);
}

/** A reason is copied into tickets, so it quotes no value, which may be secret. */
function reasonOf({ how, name, value, frame }: ValueOrigin): string {
  const verb = how === 'returned' ? 'returned the value of' : 'set';
  return `${verb} ${name}, which ${stateOf(value).words} in the paused ${frame}`;
}
