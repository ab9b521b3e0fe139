import type { IndexedFile } from '../../codebase/codebase';
import { bestOf, memoize, Tally } from '../collections';
import { moduleOf } from '../scope';
import { oncePerFile } from './feature';
import type { Leads, Signal } from './signal';

/** How the first pass placed a method among the others of its file, and how it placed the rest of its module. */
export const standing: Signal<Leads> = {
  group: 'standing',
  read({ firstPass, scope }) {
    const { chanceOf, fileChances } = firstPass;
    const places = new Map(firstPass.leaders.map((method, place) => [method, place]));
    const placesIn = memoize(({ methods }: IndexedFile) => {
      return new Map(bestOf(methods, chanceOf, methods.length).map((method, place) => [method, place]));
    });
    const moduleChances = new Tally<string>();
    for (const [file, chance] of fileChances) moduleChances.add(moduleOf(file), chance);
    return {
      features: {
        firstPassPlace: (method) => 1 - Math.log1p(places.get(method) ?? places.size) / Math.log(1000),
        placeInFile: (method) => 1 / (1 + placesIn(scope.fileOf(method)).get(method)!),
        shareOfFile: (method) => Math.sqrt(chanceOf(method) / (fileChances.of(scope.fileOf(method)) || 1)),
        restOfModuleChance: oncePerFile((method) => {
          const file = scope.fileOf(method);
          return Math.sqrt(Math.max(0, moduleChances.of(moduleOf(file)) - fileChances.of(file)));
        }),
      },
    };
  },
};
