import { expect, test } from 'vitest';
import { arrangeRows } from '../../src/webview/result/row-order';

const rows = (keys: string) => [...keys].map((key, rank) => ({ key, item: rank + 1 }));

test.each([
  ['with no pointer the new order stands', 'cba', undefined, 'c1 b2 a3'],
  ['the pointed row stays, with its new rank, and the others move round it', 'bca', 'b', 'c2 b1 a3'],
  ['a newcomer does not push it down', 'xabc', 'a', 'a2 x1 b3 c4'],
  ['it stays after it has left the ranking', 'xa', 'b', 'x1 b– a2'],
])('%s', (_, ranking, pinned, expected) => {
  const arranged = arrangeRows(rows('abc'), rows(ranking), pinned);
  expect(arranged.map(({ key, item, isStale }) => key + (isStale ? '–' : item)).join(' ')).toBe(expected);
});
