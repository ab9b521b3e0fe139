import { bestOf, sumOf } from '../../../src/ranking/collections';
import type { FeatureWeights } from '../../../src/ranking/weights';
import { listsOf } from '../metrics';
import { resultOf, type Result } from '../runs';
import type { SavedSignals } from '../saved-signals';
import { columnsOf, examplesOf } from './examples';
import { fitListwise, type Recipe } from './listwise';

export interface HeldOut {
  /** For each repository, fitted on the others. */
  weights: Map<string, FeatureWeights>;
  /** Each case's shortlist, ranked with its repository's weights. */
  results: Result[];
}

export function holdOutEachRepository(saved: SavedSignals[], names: readonly string[], recipe: Recipe): HeldOut {
  const examples = examplesOf(saved, names);
  const repos = [...new Set(saved.map((signals) => signals.case.repo))].sort();
  const without = (repo: string): FeatureWeights =>
    fitListwise(
      examples.filter((example) => example.repo !== repo),
      names,
      recipe,
    );
  const weights = new Map(repos.map((repo) => [repo, without(repo)]));
  return { weights, results: saved.map((signals) => rankSaved(signals, weights.get(signals.case.repo)!)) };
}

function rankSaved(signals: SavedSignals, weights: FeatureWeights): Result {
  const { methods, features, values } = signals;
  const columns = columnsOf(signals, Object.keys(weights));
  const terms = Object.values(weights).map((weight, index) => ({ weight, column: columns[index]! }));
  const scoreOf = (place: number): number =>
    sumOf(terms, ({ weight, column }) => weight * values[place * features.length + column]!);
  const order = bestOf([...methods.keys()], scoreOf, methods.length);
  return resultOf(signals.case, listsOf(order.map((place) => methods[place]!)));
}
