import type { IndexedMethod } from '../codebase/codebase';
import type { History } from '../codebase/history/history';
import { anchorsOf, type Anchors } from './anchors';
import type { Clues } from './clues';
import { bestOf, Tally } from './collections';
import { runFirstPass, type FirstPass } from './first-pass';
import { Neighbourhood } from './neighbourhood';
import { FIRST_SIGNALS, SECOND_SIGNALS } from './signals/all-signals';
import { pastWords } from './signals/commit-likeness';
import type { Feature, WeightedFeature } from './signals/feature';
import type { Leads, Reading, SignalGroup } from './signals/signal';
import { readSources } from './sources';
import type { FeatureWeights } from './weights';

const READ_LEADERS = 140;
const READ_NEIGHBOURS = 30;
const LEADING_FILES = 4;
const METHODS_OF_LEADING_FILE = 40;
const RECALLED_FILES = 25;
const METHODS_OF_RECALLED_FILE = 6;
const NEIGHBOURS = 100;
/** Against a leader's chance, which is seldom over a tenth. */
const ANCHOR_WEIGHT = 0.05;

/** Every signal's reading for one report, and the methods that are worth scoring. */
export interface Measurement {
  leads: Leads;
  readings: (Reading & { group: SignalGroup })[];
  features: ReadonlyMap<string, Feature>;
  shortlist: IndexedMethod[];
}

export async function measure(
  clues: Clues,
  history: History | undefined,
  firstPassWeights: FeatureWeights,
): Promise<Measurement> {
  const readings = FIRST_SIGNALS.map((signal) => ({ group: signal.group, ...signal.read(clues) }));
  const terms = [...weighted(featuresOf(readings), firstPassWeights), ...unfitted(readings)];
  const firstPass = runFirstPass(clues.scope, terms);
  const anchors = anchorsOf(clues);
  const seeds = seedsOf(firstPass, anchors);
  const neighbourhood = Neighbourhood.explore(clues, seeds);
  const explored = { ...clues, history, firstPass, anchors, neighbourhood };
  const { shortlist, worthReading } = shortlistOf(explored, seeds);
  const leads = { ...explored, sources: await readSources(clues.codebase, worthReading) };
  readings.push(...SECOND_SIGNALS.map((signal) => ({ group: signal.group, ...signal.read(leads) })));
  return { leads, readings, features: featuresOf(readings), shortlist };
}

export function featureNamed(features: ReadonlyMap<string, Feature>, name: string): Feature {
  const feature = features.get(name);
  if (!feature) throw new Error(`The weights name a feature that no signal gives, ${name}. Fit them again.`);
  return feature;
}

function weighted(features: ReadonlyMap<string, Feature>, weights: FeatureWeights): WeightedFeature[] {
  return Object.entries(weights).map(([name, weight]) => ({ feature: featureNamed(features, name), weight }));
}

/** The evidence that brings its own log-odds. */
export function unfitted(readings: Reading[]): WeightedFeature[] {
  return readings.flatMap(({ logOdds }) => (logOdds ? { feature: logOdds, weight: 1 } : []));
}

function featuresOf(readings: Reading[]): Map<string, Feature> {
  return new Map(readings.flatMap(({ features = {} }) => Object.entries(features)));
}

function seedsOf({ leaders, chanceOf }: FirstPass, anchors: Anchors): Tally<IndexedMethod> {
  const seeds = new Tally(leaders.map((method) => [method, chanceOf(method)]));
  for (const [method, weight] of anchors.all) seeds.add(method, weight * ANCHOR_WEIGHT);
  return seeds;
}

/** The leaders, and the methods that only their company or their past speaks for. */
function shortlistOf(
  { firstPass, neighbourhood, scope, codebase, query, history }: Omit<Leads, 'sources'>,
  seeds: Tally<IndexedMethod>,
): { shortlist: IndexedMethod[]; worthReading: IndexedMethod[] } {
  const near = neighbourhood.spreadThroughCalls(seeds);
  for (const [method, weight] of [
    ...neighbourhood.spreadThroughCalls(near),
    ...neighbourhood.spread(seeds, 'callers'),
  ]) {
    near.add(method, weight);
  }
  const read = firstPass.leaders.slice(0, READ_LEADERS);
  for (const method of read) near.delete(method);
  read.push(...near.largest(READ_NEIGHBOURS));
  for (const method of firstPass.leaders) near.delete(method);
  const fellows = firstPass.fileChances
    .largest(LEADING_FILES)
    .flatMap(({ methods }) => bestOf(methods, firstPass.chanceOf, METHODS_OF_LEADING_FILE));
  const recalled = pastWords(query, history)
    .largest(RECALLED_FILES)
    .flatMap((file) => bestOf(codebase.file(file)?.methods ?? [], firstPass.chanceOf, METHODS_OF_RECALLED_FILE));
  const inScope = (methods: IndexedMethod[]): IndexedMethod[] =>
    [...new Set(methods)].filter(({ ordinal }) => scope.methodMask[ordinal]);
  return {
    shortlist: inScope([...firstPass.leaders, ...fellows, ...recalled, ...near.largest(NEIGHBOURS)]),
    worthReading: inScope([...read, ...fellows.slice(0, METHODS_OF_LEADING_FILE)]),
  };
}
