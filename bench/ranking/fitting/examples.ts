import { CulpritError } from '../../../src/protocol/errors';
import { hits } from '../metrics';
import { seededRandom, shuffled } from '../random';
import type { SavedSignals } from '../saved-signals';

/** The first pass's best wrong answers are all kept. A sample stands in for the rest, which keeps a fit to seconds. */
const CLOSE_RIVALS = 80;
const SAMPLED_RIVALS = 60;

/** One case as the fit sees it. The faulty methods are the first rows. */
export interface Example {
  repo: string;
  /** One row for each method, one column for each of the chosen features. */
  rows: Float32Array[];
  faulty: number;
  /** How many methods each row stands for. */
  multiples: number[];
  isInFaultyFile: boolean[];
}

export function columnsOf({ features }: SavedSignals, names: readonly string[]): number[] {
  return names.map((name) => {
    const column = features.findIndex((feature) => feature.name === name);
    if (column < 0) throw new CulpritError('input', `The saved signals have no feature ${name}. Save them again.`);
    return column;
  });
}

/** A case whose shortlist has no faulty method teaches nothing, and is left out. */
export function examplesOf(saved: SavedSignals[], names: readonly string[]): Example[] {
  const columns = columnsOf(saved[0]!, names);
  return saved.flatMap(({ case: truth, methods, features, values }) => {
    const isFaulty = methods.map((method) => truth.methods.some((faulty) => hits(method, faulty)));
    const faulty = [...methods.keys()].filter((place) => isFaulty[place]);
    const rivals = [...methods.keys()].filter((place) => !isFaulty[place]);
    const [close, far] = [rivals.slice(0, CLOSE_RIVALS), rivals.slice(CLOSE_RIVALS)];
    const sampled = shuffled(far, seededRandom(1)).slice(0, SAMPLED_RIVALS);
    const places = [...faulty, ...close, ...sampled];
    if (faulty.length === 0) return [];
    return {
      repo: truth.repo,
      rows: places.map((place) => Float32Array.from(columns, (column) => values[place * features.length + column]!)),
      faulty: faulty.length,
      multiples: places.map((_, row) => (row < faulty.length + close.length ? 1 : far.length / sampled.length)),
      isInFaultyFile: places.map((place) => truth.files.includes(methods[place]!.file)),
    };
  });
}
