import type { IndexedMethod } from '../../codebase/codebase';
import { groupBy, memoizeWeakly, Tally } from '../collections';
import { lastSegment, type Scope } from '../scope';
import type { Signal } from './signal';

const throwersOf = memoizeWeakly((scope: Scope) => {
  const throwers = scope.methods.filter(({ outline }) => outline.throws.length > 0);
  const throwings = throwers.flatMap((method) => method.outline.throws.map((type) => ({ type, method })));
  return groupBy(throwings, ({ type }) => type);
});

/** The method throws an exception that the report has, which tells more the fewer methods do. */
export const thrown: Signal = {
  group: 'messages',
  read({ report, scope }) {
    const types = new Set([
      ...report.traces.map(({ exceptionType }) => lastSegment(exceptionType ?? '')),
      ...report.names.map(({ name }) => name),
    ]);
    const strengths = new Tally<IndexedMethod>();
    for (const type of types) {
      const throwers = throwersOf(scope).get(type) ?? [];
      for (const { method } of throwers) strengths.raise(method, throwers.length ** -0.25);
    }
    return {
      features: { throwsReported: strengths.of },
      reason({ outline }) {
        const type = outline.throws.find((name) => types.has(name));
        return type && `throws ${type}`;
      },
    };
  },
};
