import type { IndexedFile } from '../../codebase/codebase';
import { bestOf, maxOf, memoize, sumOf } from '../collections';
import { magnitude } from './feature';
import type { Leads, Signal } from './signal';

/** How the first pass placed a method among the others of its file, and how it placed that file. */
export const standing: Signal<Leads> = {
  group: 'standing',
  read({ firstPass, scope, codebase }) {
    const { chanceOf, fileChances } = firstPass;
    const places = new Map(firstPass.leaders.map((method, place) => [method, place]));
    const placesIn = memoize(({ methods }: IndexedFile) => {
      return new Map(bestOf(methods, chanceOf, methods.length).map((method, place) => [method, place]));
    });
    const mostBranches = memoize(({ methods }: IndexedFile) => maxOf(methods, ({ outline }) => outline.branches));
    return {
      features: {
        firstPassPlace: (method) => 1 - Math.log1p(places.get(method) ?? places.size) / Math.log(1000),
        firstPassChance: (method) => Math.sqrt(chanceOf(method)),
        besideLeader({ ordinal, fileOrdinal }) {
          const beside = [-2, -1, 1, 2].flatMap((step) => codebase.methods[ordinal + step] ?? []);
          return magnitude(sumOf(beside, (other) => (other.fileOrdinal === fileOrdinal ? chanceOf(other) : 0)));
        },
        placeInFile: (method) => 1 / (1 + placesIn(scope.fileOf(method)).get(method)!),
        shareOfFile: (method) => Math.sqrt(chanceOf(method) / (fileChances.of(scope.fileOf(method)) || 1)),
        fileChance: (method) => magnitude(fileChances.of(scope.fileOf(method))),
        branchesAmongFile: (method) => method.outline.branches / (mostBranches(scope.fileOf(method)) + 1),
      },
    };
  },
};
