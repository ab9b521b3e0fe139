import { expect, test } from 'vitest';
import { holdOutEachRepository } from '../../bench/ranking/fitting/cross-validation';
import { examplesOf } from '../../bench/ranking/fitting/examples';
import { fitListwise } from '../../bench/ranking/fitting/listwise';
import type { SavedSignals } from '../../bench/ranking/saved-signals';

const RECIPE = { everyMethod: 0.5, someMethod: 0.5, someFile: 0.5, shrinkage: 1e-6, expectation: 0 };
const methods = ['marked', 'plain'].map((name) => ({ file: name, name, startLine: 1, endLine: 1 }));

/** Cases of two methods. The feature is 1 for the marked one, which is at fault in the first `right` of them. */
function casesOf(repo: string, name: string, right: number, wrong: number): SavedSignals[] {
  return Array.from({ length: right + wrong }, (_, index) => {
    const faulty = methods[index < right ? 0 : 1]!;
    const truth = { methods: [faulty], files: [faulty.file] };
    return {
      case: { id: `${repo} ${index}`, repo, commit: '', title: '', body: '', kind: 'NL', ...truth },
      features: [{ name, group: 'text' }],
      methods,
      values: Float32Array.of(1, 0),
    };
  });
}

const weightOf = (name: string, right: number, wrong: number) =>
  fitListwise(examplesOf(casesOf('shop', name, right, wrong), [name]), [name], RECIPE)[name];

test('a weight is the log-odds that the cases show', () => {
  expect(weightOf('proseInName', 30, 10)).toBeCloseTo(Math.log(3), 2);
  expect(weightOf('isStatic', 10, 40)).toBeCloseTo(Math.log(1 / 4), 2);
});

test('a better match never counts against a method', () => {
  expect(weightOf('proseInName', 10, 30)).toBe(0);
});

test('rare evidence keeps its least weight, and may earn more', () => {
  expect(weightOf('pointedAt', 1, 1)).toBe(2);
  expect(weightOf('pointedAt', 100, 5)).toBeCloseTo(Math.log(20), 1);
});

test("a repository's own cases play no part in its weights", () => {
  const saved = [...casesOf('shop', 'isStatic', 30, 10), ...casesOf('till', 'isStatic', 10, 40)];
  const { weights, results } = holdOutEachRepository(saved, ['isStatic'], RECIPE);
  expect(weights.get('till')!.isStatic).toBeCloseTo(Math.log(3), 2);
  expect(weights.get('shop')!.isStatic).toBeCloseTo(Math.log(1 / 4), 2);
  expect(results.filter(({ method }) => method.hit1)).toHaveLength(20);
});
