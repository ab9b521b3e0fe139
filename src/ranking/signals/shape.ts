import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { memoizeWeakly } from '../collections';
import { byMethod, flag } from './feature';
import type { Signal } from './signal';

const MANY_BRANCHES = 8;
const LONG_METHOD = 50;

/** Faults live in long methods with many branches, and seldom in accessors. */
export const shape: Signal = {
  group: 'shape',
  read({ codebase, methodSearch }) {
    const body = methodSearch('body');
    return {
      features: {
        ...tablesOf(codebase),
        linesPastLong: (method) => Math.max(0, Math.log(linesOf(method) / LONG_METHOD)),
        terms: ({ ordinal }) => Math.log1p(body.lengthOf(ordinal)),
        parameters: ({ outline }) => Math.log1p(outline.parameterTypes.length),
        literals: ({ outline }) => Math.log1p(outline.literals.length),
        throws: flag(({ outline }) => outline.throws.length),
        hasDoc: flag(({ outline }) => outline.docStart < outline.start),
        isPublic: flag(({ outline }) => outline.visibility === 'public'),
        isPrivate: flag(({ outline }) => outline.visibility === 'private'),
        isStatic: flag(({ outline }) => outline.isStatic),
        isInNestedClass: flag(({ outline }) => outline.typeName.includes('.')),
      },
      bearing: 'general',
      reason: ({ outline }) =>
        outline.branches >= MANY_BRANCHES ? `intricate: it has ${outline.branches} branches` : undefined,
    };
  },
};

/** The features that the first pass needs of every method, worked out once for a codebase. */
const tablesOf = memoizeWeakly(({ methods }: Codebase) => {
  const table = (): Float32Array => new Float32Array(methods.length);
  const [lines, branches, hasNoBody] = [table(), table(), table()];
  const [isTrivial, isConstructor, isInitializer] = [table(), table(), table()];
  for (let ordinal = 0; ordinal < methods.length; ordinal++) {
    const { outline } = methods[ordinal]!;
    const { kind, branches: count } = outline;
    lines[ordinal] = Math.log(linesOf(outline));
    branches[ordinal] = Math.log1p(count);
    if (!outline.hasBody) hasNoBody[ordinal] = 1;
    if (outline.isTrivial) isTrivial[ordinal] = 1;
    if (kind === 'constructor') isConstructor[ordinal] = 1;
    // A property with logic in its accessors or its lambdas is nearly a function.
    if (kind === 'initializer' || kind === 'field') isInitializer[ordinal] = 1 / (1 + count);
  }
  const tables = Object.entries({ lines, branches, hasNoBody, isTrivial, isConstructor, isInitializer });
  return Object.fromEntries(tables.map(([name, values]) => [name, byMethod(values)]));
});

function linesOf({ startLine, endLine }: Pick<IndexedMethod, 'startLine' | 'endLine'>): number {
  return endLine - startLine + 1;
}
