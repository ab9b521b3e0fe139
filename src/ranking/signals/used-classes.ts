import type { IndexedFile } from '../../codebase/codebase';
import { memoize, sumOf, Tally } from '../collections';
import { classNameOf } from '../scope';
import { prominence } from './named-classes';
import { magnitude, oncePerFile, type Feature } from './feature';
import type { Leads, Signal } from './signal';

const USERS = 12;

/** Files that the first pass favours, or that the evidence is in, use the method's class or its name. */
export const usedClasses: Signal<Leads> = {
  group: 'usage',
  read({ firstPass: { fileChances }, anchors, evidence, scope, words, fileSearch }) {
    const text = fileSearch('text');
    /** More for a name that the file repeats, and less for one that every file has. */
    const usage = (user: IndexedFile, name: string): number => {
      const term = words.whole(name) ?? '';
      const count = text.count(term, user.ordinal);
      return count && (1 + Math.log(count)) / 2 / Math.max(1, text.postings(term).frequency) ** 0.25;
    };
    const usesOfClass = (weights: Tally<IndexedFile>): ((file: IndexedFile) => [IndexedFile, number][]) => {
      const users = weights.largest(USERS);
      return memoize((file) => {
        const name = classNameOf(file);
        const uses = users.map((user): [IndexedFile, number] => [user, weights.of(user) * usage(user, name)]);
        return uses.filter(([user, amount]) => user !== file && amount > 0);
      });
    };
    const total = (weights: Tally<IndexedFile>, scale: (amount: number) => number): Feature => {
      const usesOf = usesOfClass(weights);
      return oncePerFile((method) => scale(sumOf(usesOf(scope.fileOf(method)), ([, amount]) => amount)));
    };
    const [framed, named] = [new Tally<IndexedFile>(), new Tally<IndexedFile>()];
    for (const [method, weight] of anchors.frames) framed.raise(scope.fileOf(method), weight);
    for (const type of evidence.namedTypes) named.raise(type.file, prominence(type));
    const favoured = fileChances.largest(USERS / 2).map((file) => [file, classNameOf(file)] as const);
    const usesByFavoured = usesOfClass(fileChances);
    return {
      features: {
        usedByFavoured: total(fileChances, magnitude),
        usedByFramed: total(framed, Math.sqrt),
        usedByNamed: total(named, Math.sqrt),
        usesFavoured: oncePerFile((method) => {
          const file = scope.fileOf(method);
          return magnitude(
            sumOf(favoured, ([used, name]) => (used === file ? 0 : fileChances.of(used) * usage(file, name))),
          );
        }),
        nameUsedByFavoured: (method) =>
          magnitude(
            sumOf(
              usesByFavoured(scope.fileOf(method)),
              ([user]) => fileChances.of(user) * usage(user, method.outline.simpleName),
            ),
          ),
      },
    };
  },
};
