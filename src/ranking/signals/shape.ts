import { flag, type Signal } from './signal';

const MANY_BRANCHES = 8;
const LONG_METHOD = 50;

/** Faults live in long methods with many branches, and seldom in accessors. */
export const shape: Signal = {
  group: 'shape',
  read: ({ methodSearch }) => {
    const body = methodSearch('body');
    return {
      features: {
        lines: ({ startLine, endLine }) => Math.log(endLine - startLine + 1),
        linesPastLong: ({ startLine, endLine }) => Math.max(0, Math.log((endLine - startLine + 1) / LONG_METHOD)),
        terms: ({ ordinal }) => Math.log1p(body.lengthOf(ordinal)),
        branches: ({ outline }) => Math.log1p(outline.branches),
        parameters: ({ outline }) => Math.log1p(outline.parameterTypes.length),
        literals: ({ outline }) => Math.log1p(outline.literals.length),
        throws: flag(({ outline }) => outline.throws.length),
        hasNoBody: flag(({ outline }) => !outline.hasBody),
        hasDoc: flag(({ outline }) => outline.docStart < outline.start),
        isTrivial: flag(({ outline }) => outline.isTrivial),
        isConstructor: flag(({ outline }) => outline.kind === 'constructor'),
        isInitializer: flag(({ outline }) => outline.kind === 'initializer' || outline.kind === 'field'),
        isPrivate: flag(({ outline }) => outline.visibility === 'private'),
        isPublic: flag(({ outline }) => outline.visibility === 'public'),
        isStatic: flag(({ outline }) => outline.isStatic),
        isDeprecated: flag(({ outline }) => outline.isDeprecated),
        isSetter: flag(({ outline }) => /^(set|with)[A-Z]/.test(outline.simpleName)),
        isForPeople: flag(({ outline }) => outline.simpleName === 'toString' || outline.simpleName === 'main'),
        isInNestedClass: flag(({ outline }) => outline.typeName.includes('.')),
      },
      bearing: 'general',
      reason: ({ outline }) =>
        outline.branches >= MANY_BRANCHES ? `intricate: it has ${outline.branches} branches` : undefined,
    };
  },
};
