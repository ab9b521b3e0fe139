import type { IndexedFile } from '../../codebase/codebase';
import { sumOf, Tally } from '../collections';
import { classNameOf } from '../scope';
import { magnitude, oncePerFile, type Feature } from './feature';
import type { Leads, Signal } from './signal';

const USERS = 12;

/** Files that the first pass favours, or that are on a stack trace, use the name of the method's class. */
export const usedClasses: Signal<Leads> = {
  group: 'usage',
  read({ firstPass: { fileChances }, anchors, scope, words, fileSearch }) {
    const text = fileSearch('text');
    /** More for a name that the file repeats, and less for one that every file has. */
    const usage = (user: IndexedFile, term: string): number => {
      const count = text.count(term, user.ordinal);
      return count && (1 + Math.log(count)) / 2 / Math.max(1, text.postings(term).frequency) ** 0.25;
    };
    const usedBy = (weights: Tally<IndexedFile>, scale: (amount: number) => number): Feature => {
      const users = weights.largest(USERS);
      return oncePerFile((method) => {
        // A resource's name, such as `layout`, is a common word. A mapper's is that of its interface.
        if (!scope.fileOf(method).isCode && !/^\p{Lu}/u.test(classNameOf(method))) return 0;
        const term = words.whole(classNameOf(method)) ?? '';
        const others = users.filter(({ ordinal }) => ordinal !== method.fileOrdinal);
        return scale(sumOf(others, (user) => weights.of(user) * usage(user, term)));
      });
    };
    const framed = new Tally<IndexedFile>();
    for (const [method, weight] of anchors.frames) framed.raise(scope.fileOf(method), weight);
    return { features: { usedByFavoured: usedBy(fileChances, magnitude), usedByFramed: usedBy(framed, Math.sqrt) } };
  },
};
