import type { IndexedFile } from '../../codebase/codebase';
import { sumOf } from '../collections';
import { classNameOf } from '../scope';
import { magnitude, oncePerFile } from './feature';
import type { Leads, Signal } from './signal';

const USERS = 12;

/** Files that the first pass favours use the name of the method's class. */
export const usedClasses: Signal<Leads> = {
  group: 'usage',
  read({ firstPass: { fileChances }, scope, words, fileSearch }) {
    const text = fileSearch('text');
    /** More for a name that the file repeats, and less for one that every file has. */
    const usage = (user: IndexedFile, term: string): number => {
      const count = text.count(term, user.ordinal);
      return count && (1 + Math.log(count)) / 2 / Math.max(1, text.postings(term).frequency) ** 0.25;
    };
    const users = fileChances.largest(USERS);
    const usedByFavoured = oncePerFile((method) => {
      // A resource's name, such as `layout`, is a common word. A mapper's is that of its interface.
      if (!scope.fileOf(method).isCode && !/^\p{Lu}/u.test(classNameOf(method))) return 0;
      const term = words.whole(classNameOf(method)) ?? '';
      const others = users.filter(({ ordinal }) => ordinal !== method.fileOrdinal);
      return magnitude(sumOf(others, (user) => fileChances.of(user) * usage(user, term)));
    });
    return { features: { usedByFavoured } };
  },
};
