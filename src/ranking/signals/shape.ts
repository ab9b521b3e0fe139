import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { memoizeWeakly } from '../collections';
import { byMethod, flag, type Feature } from './feature';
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
        isDeprecated: flag(({ outline }) => outline.isDeprecated),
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
  const table = (valueOf: (method: IndexedMethod) => number | boolean): Feature => {
    const values = new Float32Array(methods.length);
    for (const method of methods) values[method.ordinal] = Number(valueOf(method));
    return byMethod(values);
  };
  return {
    lines: table((method) => Math.log(linesOf(method))),
    branches: table(({ outline }) => Math.log1p(outline.branches)),
    hasNoBody: table(({ outline }) => !outline.hasBody),
    isTrivial: table(({ outline }) => outline.isTrivial),
    isConstructor: table(({ outline }) => outline.kind === 'constructor'),
    // A property with logic in its accessors or its lambdas is nearly a function.
    isInitializer: table(({ outline: { kind, branches } }) =>
      kind === 'initializer' || kind === 'field' ? 1 / (1 + branches) : 0,
    ),
  };
});

function linesOf({ startLine, endLine }: IndexedMethod): number {
  return endLine - startLine + 1;
}
