import type { IndexedFile } from '../../codebase/codebase';
import { memoize, Tally } from '../collections';
import { magnitude, oncePerFile, type Feature } from './feature';
import { prominence } from './named-classes';
import type { Leads, Signal } from './signal';

const ORIGINS = 12;
const GENERATIONS = 3;

/** A report names the class that its writer used, and the fault is often in what that extends, or in an implementation. */
export const inheritance: Signal<Leads> = {
  group: 'graph',
  read({ codebase, evidence, firstPass: { fileChances }, scope }) {
    const parentsOf = memoize((file: IndexedFile) =>
      file.types.slice(0, 1).flatMap((type) => codebase.supertypesOf({ file, type }).map((parent) => parent.file)),
    );
    const ancestorsOf = (file: IndexedFile): Set<IndexedFile> => {
      const ancestors = new Set<IndexedFile>();
      let generation = [file];
      for (let step = 0; step < GENERATIONS; step++) {
        generation = generation.flatMap(parentsOf).filter((parent) => parent !== file && !ancestors.has(parent));
        for (const parent of generation) ancestors.add(parent);
      }
      return ancestors;
    };
    const above = (weights: Tally<IndexedFile>, scale: (weight: number) => number): Feature => {
      const reached = new Tally<IndexedFile>();
      for (const file of weights.largest(ORIGINS))
        for (const ancestor of ancestorsOf(file)) reached.add(ancestor, weights.of(file));
      return (method) => scale(reached.of(scope.fileOf(method)));
    };
    const below = (weights: Tally<IndexedFile>, scale: (weight: number) => number): Feature =>
      oncePerFile((method) => scale(Math.max(0, ...[...ancestorsOf(scope.fileOf(method))].map(weights.of))));
    const named = new Tally<IndexedFile>();
    for (const type of evidence.namedTypes) named.raise(type.file, prominence(type));
    return {
      features: {
        aboveNamed: above(named, Math.sqrt),
        belowNamed: below(named, Math.sqrt),
        aboveFavoured: above(fileChances, magnitude),
        belowFavoured: below(fileChances, magnitude),
      },
    };
  },
};
