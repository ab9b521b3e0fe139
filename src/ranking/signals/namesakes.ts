import type { IndexedMethod } from '../../codebase/codebase';
import { groupBy, memoize, sumOf } from '../collections';
import { flag, magnitude, type Leads, type Signal } from './signal';

/** Other methods of the same name. A fault is often in the overload that does the work, or repeated in a sibling class. */
export const namesakes: Signal<Leads> = {
  group: 'standing',
  read({ firstPass: { leaders, chanceOf }, codebase, scope, words, methodSearch }) {
    const leadersByName = groupBy(leaders, ({ outline }) => outline.simpleName);
    const overloadsOf = memoize((method: IndexedMethod) =>
      scope.fileOf(method).methods.filter((other) => other !== method && other.name === method.name),
    );
    const elsewhere = ({ outline, fileOrdinal }: IndexedMethod): IndexedMethod[] =>
      outline.kind === 'method'
        ? (leadersByName.get(outline.simpleName) ?? []).filter((other) => other.fileOrdinal !== fileOrdinal)
        : [];
    const size = ({ outline }: IndexedMethod): number => outline.end - outline.start;
    return {
      features: {
        overloadChance: (method) => magnitude(sumOf(overloadsOf(method), chanceOf)),
        hasLargerOverload: flag((method) => overloadsOf(method).some((other) => size(other) > size(method))),
        namesakeChance: (method) => magnitude(sumOf(elsewhere(method), chanceOf)),
        namesakes: ({ outline }) =>
          outline.kind === 'method' ? Math.log(codebase.methodsNamed(outline.simpleName).length || 1) : 0,
        usersOfName: ({ outline }) =>
          Math.log1p(methodSearch('body').postings(words.whole(outline.simpleName) ?? '').frequency),
      },
    };
  },
};
