import { memoize } from '../collections';
import { classNameOf } from '../scope';
import type { Leads, Signal } from './signal';

/** A name that more places use is too common to say which method or class they mean. */
const MAX_USERS = 300;
const STEADYING_USERS = 2;

/** The code that uses a method's name, or its class's, reads like the report. It often has words that the method lacks. */
export const users: Signal<Leads> = {
  group: 'usage',
  read({ query, words, scope, codebase, methodSearch, fileSearch }) {
    const [body, text] = [methodSearch('body'), fileSearch('text')];
    const [methodFits, fileFits] = [body.shares(query.blend), text.shares(query.blend)];
    const usersOf = (documents: ArrayLike<number>): number[] =>
      documents.length > MAX_USERS ? [] : Array.from(documents);
    const fitOf = (ordinals: number[], fits: Float32Array): number =>
      Math.sqrt(
        ordinals.reduce((sum, ordinal) => sum + Math.min(1, fits[ordinal]!) ** 3, 0) /
          (ordinals.length + STEADYING_USERS),
      );
    const ofName = memoize((name: string) => {
      const all = usersOf(body.postings(words.whole(name) ?? '').documents);
      return fitOf(
        all.filter((user) => codebase.methods[user]!.outline.simpleName !== name),
        methodFits,
      );
    });
    const ofClass = (mask: number): ((file: string) => number) =>
      memoize((file: string) => {
        const own = codebase.file(file)!.ordinal;
        const files = usersOf(text.postings(words.whole(classNameOf({ file })) ?? '').documents);
        return fitOf(
          files.filter((user) => user !== own && scope.fileMask[user] === mask),
          fileFits,
        );
      });
    const [inProduct, inTests] = [ofClass(1), ofClass(0)];
    return {
      features: {
        usersOfNameFit: ({ outline }) => (outline.kind === 'method' ? ofName(outline.simpleName) : 0),
        usersOfName: ({ outline }) =>
          outline.kind === 'method'
            ? Math.log1p(
                body.postings(words.whole(outline.simpleName) ?? '').frequency /
                  codebase.methodsNamed(outline.simpleName).length,
              )
            : 0,
        usersOfClassFit: ({ file }) => inProduct(file),
        testUsersOfClassFit: ({ file }) => inTests(file),
      },
    };
  },
};
