import type { IndexedMethod } from '../../codebase/codebase';
import { Tally } from '../collections';
import { ofFewMethods } from './feature';
import type { Signal } from './signal';

/** The report points straight at a method: by a link, a line number, a diff, or as the source of a null. */
export const pointers: Signal = {
  group: 'names',
  read({ evidence, scope }) {
    const linked = new Tally<IndexedMethod>();
    for (const { method, ambiguity } of evidence.links) linked.raise(scope.outermost(method), 1 / Math.sqrt(ambiguity));
    const nullReturners = new Set(evidence.nullReturners.map((method) => scope.outermost(method)));
    // Few reports have a link and fewer a null's source, so the two share a weight.
    for (const method of nullReturners) linked.add(method, 1 / Math.sqrt(nullReturners.size));
    return {
      features: { pointedAt: ofFewMethods(linked) },
      bearing: 'direct',
      reason(method) {
        if (nullReturners.has(method)) return 'returned the null that was then used';
        const link = evidence.links.find((entry) => scope.outermost(entry.method) === method);
        if (!link) return undefined;
        return link.source === 'diff' ? 'changed by the diff in the report' : `the report points at line ${link.line}`;
      },
    };
  },
};
