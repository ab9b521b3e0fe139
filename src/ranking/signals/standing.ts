import type { IndexedFile, IndexedMethod } from '../../codebase/codebase';
import { bestOf, maxOf, memoize, Tally } from '../collections';
import { magnitude, type Leads, type Signal } from './signal';

/** How the first pass placed a method among the others of its file, and how it placed that file and its package. */
export const standing: Signal<Leads> = {
  group: 'standing',
  read({ firstPass, scope }) {
    const { chanceOf, fileChances } = firstPass;
    const packageChances = new Tally<string>();
    for (const [file, chance] of fileChances) packageChances.add(file.packageName, chance);
    const placesIn = memoize(({ methods }: IndexedFile) => {
      return new Map(bestOf(methods, chanceOf, methods.length).map((method, place) => [method, place]));
    });
    const mostBranches = memoize(({ methods }: IndexedFile) => maxOf(methods, ({ outline }) => outline.branches));
    const mostLines = memoize(({ methods }: IndexedFile) => maxOf(methods, linesOf));
    return {
      features: {
        placeInFile: (method) => 1 / (1 + placesIn(scope.fileOf(method)).get(method)!),
        shareOfFile: (method) => Math.sqrt(chanceOf(method) / (fileChances.of(scope.fileOf(method)) || 1)),
        fileChance: (method) => magnitude(fileChances.of(scope.fileOf(method))),
        restOfPackageChance(method) {
          const file = scope.fileOf(method);
          return magnitude(Math.max(0, packageChances.of(file.packageName) - fileChances.of(file)));
        },
        branchesAmongFile: (method) => method.outline.branches / (mostBranches(scope.fileOf(method)) + 1),
        linesAmongFile: (method) => linesOf(method) / mostLines(scope.fileOf(method)),
      },
    };
  },
};

function linesOf({ startLine, endLine }: IndexedMethod): number {
  return endLine - startLine + 1;
}
