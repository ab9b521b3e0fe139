import { expect, test } from 'vitest';
import { MethodPlaces } from '../../src/extension/code/method-places';
import { lineNow, placeKey } from '../../src/protocol/places';

const method = { id: 'A.java#run', file: 'A.java', name: 'A.run', signature: 'run()', startLine: 10, endLine: 14 };

/** Lines count from 1 here, as the editor shows them. */
function change([line, character]: number[], [endLine, endCharacter]: number[], text: string) {
  return { range: { start: { line: line - 1, character }, end: { line: endLine - 1, character: endCharacter } }, text };
}

function following(...changes: ReturnType<typeof change>[]) {
  const places = new MethodPlaces();
  places.follow([method], { [placeKey(method)]: ['  void run() {', '    a();', '    b();', '    c();', '  }'] });
  places.applyChanges('A.java', changes);
  return places;
}

const linesOf = (places: MethodPlaces) => [10, 12, 14].map((line) => places.lineOf(method, line));

test.each([
  ['lines added above', change([2, 0], [2, 0], 'a\r\nb\r\n'), [12, 14, 16]],
  ['lines removed above', change([2, 0], [5, 0], ''), [7, 9, 11]],
  ['a line added right before the method', change([10, 0], [10, 0], '// Why.\n'), [11, 13, 15]],
  ['Enter at the end of the line before the suspect one', change([11, 20], [11, 20], '\n    '), [10, 13, 15]],
  ['Enter at the end of the suspect line', change([12, 20], [12, 20], '\n    '), [10, 12, 15]],
  ['Enter at the start of the suspect statement', change([12, 4], [12, 4], '\n    '), [10, 13, 15]],
  ['typing in the suspect line', change([12, 0], [12, 9], 'other'), [10, 12, 14]],
  ['the suspect line deleted', change([12, 0], [13, 0], ''), [10, undefined, 13]],
  ['lines added below', change([15, 0], [15, 0], '\n\n'), [10, 12, 14]],
])('%s', (_, edit, expected) => {
  expect(linesOf(following(edit))).toEqual(expected);
});

test('an edit in another file moves nothing', () => {
  const places = following();
  expect(places.applyChanges('B.java', [change([1, 0], [1, 0], '\n')])).toBe(false);
  expect(linesOf(places)).toEqual([10, 12, 14]);
});

test('a statement and Enter, typed where a click left the cursor, push the suspect one down', () => {
  const typed = [...'log();'].map((key, index) => change([12, 4 + index], [12, 4 + index], key));
  const places = following(...typed, change([12, 10], [12, 10], '\n    '));
  expect(linesOf(places)).toEqual([10, 13, 15]);
  expect([10, 12].map((line) => lineNow(places.movedLines, method, line))).toEqual([10, 13]);
});

test('a method that is cut out is lost until the engine finds it again', () => {
  const places = following(change([10, 0], [15, 0], ''));
  expect(lineNow(places.movedLines, method, 12)).toBeNull();
  const positions = [30, 31, 33, 34, 35].map((line) => ({ line, character: 0 }));
  places.relocate(method, { method, positions }, true);
  expect(linesOf(places)).toEqual([30, 33, 35]);
});

test('a method that the engine cannot find is gone, but not while its file is being edited', () => {
  const places = following();
  places.relocate(method, null, true);
  expect(places.lineOf(method, 12)).toBe(12);
  places.relocate(method, null, false);
  expect(places.lineOf(method, 12)).toBeUndefined();
});

test('new results keep the places of the methods that were there before', () => {
  const places = following(change([1, 0], [1, 0], '\n'));
  expect(places.follow([{ ...method }])).toBe(false);
  expect(places.lineOf(method, 12)).toBe(13);
});
