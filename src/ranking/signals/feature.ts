import type { IndexedMethod } from '../../codebase/codebase';
import { sumOf, Tally } from '../collections';

/** Running sums by ordinal. A method's score is its own sum and its file's. */
export interface Totals {
  methods: Float64Array;
  files: Float64Array;
}

/** One number that a signal gives every method. */
export interface Feature {
  (method: IndexedMethod): number;
  /** Adds the feature for all methods at once, which is many times quicker than asking for each. */
  addTo?(totals: Totals, weight: number): void;
}

export interface WeightedFeature {
  feature: Feature;
  weight: number;
}

export function byMethod(values: Float32Array): Feature {
  const feature: Feature = ({ ordinal }) => values[ordinal]!;
  feature.addTo = ({ methods }, weight) => addScaled(methods, values, weight);
  return feature;
}

export function byFile(values: Float32Array): Feature {
  const feature: Feature = ({ fileOrdinal }) => values[fileOrdinal]!;
  feature.addTo = ({ files }, weight) => addScaled(files, values, weight);
  return feature;
}

/** A feature that is 0 for all but a few methods. */
export function ofFewMethods(values: Tally<IndexedMethod>): Feature {
  const feature: Feature = (method) => values.of(method);
  feature.addTo = ({ methods }, weight) =>
    values.forEach((value, { ordinal }) => (methods[ordinal]! += weight * value));
  return feature;
}

/** A feature that is 0 for all but a few files, which are given by ordinal. */
export function ofFewFiles(values: Tally<number>): Feature {
  const feature: Feature = ({ fileOrdinal }) => values.of(fileOrdinal);
  feature.addTo = ({ files }, weight) => values.forEach((value, ordinal) => (files[ordinal]! += weight * value));
  return feature;
}

/** A feature that all methods of a file share. It is worked out for one of them, when first asked for. */
export function oncePerFile(valueOf: (method: IndexedMethod) => number): Feature {
  const known = new Map<number, number>();
  return (method) => {
    let value = known.get(method.fileOrdinal);
    if (value === undefined) known.set(method.fileOrdinal, (value = valueOf(method)));
    return value;
  };
}

export function flag(holds: (method: IndexedMethod) => unknown): Feature {
  return (method) => (holds(method) ? 1 : 0);
}

/** How many methods share each thing with the report. */
export function holdersOf(shared: ReadonlyMap<IndexedMethod, Iterable<string>>): Tally<string> {
  const holders = new Tally<string>();
  for (const things of shared.values()) for (const thing of things) holders.add(thing);
  return holders;
}

/** How much a method shares with the report. Each thing counts once, split among the methods that have it. */
export function rarelyShared(shared: ReadonlyMap<IndexedMethod, Iterable<string>>): Feature {
  const holders = holdersOf(shared);
  return (method) => Math.log1p(sumOf(shared.get(method) ?? [], (thing) => 1 / holders.of(thing)));
}

/** Spreads out a chance, most of whose telling values lie near 0. The result is from 0 to about 1. */
export function magnitude(chance: number): number {
  return Math.log1p(chance * 1000) / 7;
}

/** 1 for a report that has no terms beside what was pasted, a half for ten, and ever less for more. */
export function barenessOf(ownTerms: number): number {
  return 1 / (1 + ownTerms / 10);
}

/** A row for each method, with a column for each feature. */
export function tableOf(features: readonly Feature[], methods: readonly IndexedMethod[]): Float32Array<ArrayBuffer> {
  const width = features.length;
  const values = new Float32Array(methods.length * width);
  features.forEach((feature, column) => {
    for (let row = 0; row < methods.length; row++) values[row * width + column] = feature(methods[row]!);
  });
  return values;
}

function addScaled(sums: Float64Array, values: Float32Array, weight: number): void {
  for (let index = 0; index < values.length; index++) sums[index]! += weight * values[index]!;
}
