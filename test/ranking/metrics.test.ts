import { describe, expect, test } from 'vitest';
import { hits, listsOf, scoreList } from '../../bench/ranking/metrics';
import { bootstrapInterval, cliffsDelta, wilcoxonSignedRank } from '../../bench/ranking/statistics';

const score = (ranked: string, faulty: string) => scoreList([...ranked], [...faulty], (left, right) => left === right);

describe('metrics', () => {
  test('precision is summed at each hit and divided by all faulty items, found or not', () => {
    expect(score('xaxxb', 'abc')).toEqual({
      map: (1 / 2 + 2 / 5) / 3,
      mrr: 1 / 2,
      hit1: 0,
      hit5: 1,
      hit10: 1,
      recall100: 2 / 3,
    });
  });

  test('a hit at 10 counts, one at 11 only for recall, and one at 101 not at all', () => {
    expect(score(`${'x'.repeat(9)}a`, 'a')).toMatchObject({ map: 0.1, mrr: 0.1, hit5: 0, hit10: 1 });
    expect(score(`${'x'.repeat(10)}a`, 'a')).toMatchObject({ map: 0, mrr: 0, hit10: 0, recall100: 1 });
    expect(score(`${'x'.repeat(100)}a`, 'a').recall100).toBe(0);
  });

  test('a faulty item counts once', () => {
    expect(score('aab', 'ab')).toMatchObject({ map: (1 + 2 / 3) / 2, recall100: 1 });
  });

  test.each([
    ['the same lines', 'Cart.java', 'Cart.other', 10, 20, true],
    ['an anonymous method inside', 'Cart.java', 'Cart$1.run', 12, 14, true],
    ['the same name, overlapping', 'Cart.java', 'Shop.Cart.<init>', 9, 20, true],
    ['another name, overlapping', 'Cart.java', 'Cart.other', 9, 20, false],
    ['an overload elsewhere', 'Cart.java', 'Cart.<init>', 21, 30, false],
    ['another file', 'Till.java', 'Cart.<init>', 10, 20, false],
  ])('matching: %s', (_, file, name, startLine, endLine, expected) => {
    const faulty = { file: 'Cart.java', name: 'Cart', startLine: 10, endLine: 20 };
    expect(hits({ file, name, startLine, endLine }, faulty)).toBe(expected);
  });

  test('files rank by their first method', () => {
    const methods = [...'babc'].map((file) => ({ file, name: 'run', startLine: 1, endLine: 1 }));
    expect(listsOf(methods).files).toEqual(['b', 'a', 'c']);
  });
});

describe('statistics', () => {
  test("Wilcoxon's exact test gives SciPy's value for Darwin's maize", () => {
    const differences = [6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75];
    expect(wilcoxonSignedRank(differences)).toBeCloseTo(0.041259765625, 12);
  });

  test("Wilcoxon's test drops zeros and shares tied ranks", () => {
    // Of the 16 ways to sign four equal ranks, 10 are at least as lopsided as three to one.
    expect(wilcoxonSignedRank([0, 0, 1, 1, 1, -1])).toBeCloseTo(10 / 16, 12);
    expect(wilcoxonSignedRank([0, 0])).toBe(1);
  });

  test("Wilcoxon's test on many differences gives SciPy's normal approximation", () => {
    const differences = Array.from({ length: 80 }, (_, index) => (index % 11) - 4);
    expect(wilcoxonSignedRank(differences)).toBeCloseTo(0.02359710786020373, 8);
  });

  test("Cliff's delta counts wins less losses over all pairs", () => {
    expect(cliffsDelta([3, 4], [1, 2])).toBe(1);
    expect(cliffsDelta([1, 2, 3], [2, 3, 4])).toBeCloseTo(-5 / 9, 12);
    expect(cliffsDelta([1, 2], [1, 2])).toBe(0);
  });

  test("the bootstrap interval of a proportion is the binomial distribution's", () => {
    const [low, high] = bootstrapInterval(Array.from({ length: 100 }, (_, index) => index % 2));
    expect(low).toBeCloseTo(0.4, 1.5);
    expect(high).toBeCloseTo(0.6, 1.5);
    expect(bootstrapInterval([2, 2, 2])).toEqual([2, 2]);
  });
});
