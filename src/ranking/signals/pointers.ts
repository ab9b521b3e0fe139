import type { IndexedMethod } from '../../codebase/codebase';
import { Tally } from '../collections';
import { flag, type Signal } from './signal';

/** The report points straight at a method: by a link, a line number, a diff, or as the source of a null. */
export const pointers: Signal = {
  group: 'names',
  read({ evidence, scope }) {
    const linked = new Tally<IndexedMethod>();
    for (const { method, ambiguity } of evidence.links) linked.raise(scope.outermost(method), 1 / Math.sqrt(ambiguity));
    const nullReturners = new Set(evidence.nullReturners.map((method) => scope.outermost(method)));
    const linkedFiles = new Set(evidence.links.map(({ method }) => method.fileOrdinal));
    return {
      features: {
        // Few reports have either, so the two share a weight.
        pointedAt: (method) => linked.of(method) + (nullReturners.has(method) ? 1 / Math.sqrt(nullReturners.size) : 0),
        filePointedAt: flag(({ fileOrdinal }) => linkedFiles.has(fileOrdinal)),
      },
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
