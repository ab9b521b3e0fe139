import type { IndexedFile } from '../../codebase/codebase';
import { memoize, Tally } from '../collections';
import { flag } from './feature';
import type { Signal } from './signal';

/** Of several overloads, the largest usually does the work and the others call it. */
export const overloads: Signal = {
  group: 'shape',
  read({ scope, codebase }) {
    const largestIn = memoize(({ methods }: IndexedFile) => {
      const sizes = new Tally<string>();
      for (const { name, outline } of methods) sizes.raise(name, outline.end - outline.start);
      return sizes;
    });
    const hasLargerOverload = flag(
      (method) => largestIn(scope.fileOf(method)).of(method.name) > method.outline.end - method.outline.start,
    );
    return {
      features: {
        hasLargerOverload,
        namesakes: ({ outline }) =>
          outline.kind === 'method' ? Math.log(codebase.methodsNamed(outline.simpleName).length) : 0,
      },
    };
  },
};
