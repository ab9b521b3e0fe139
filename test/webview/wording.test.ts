import { expect, test } from 'vitest';
import { splitName, splitPath, whyListed } from '../../src/webview/wording';

test.each([
  ['Outer.Inner.run', 'Outer.Inner', 'run'],
  ['Outer$1.run', 'Outer$1', 'run'],
  ['Outer.Inner.<init>', 'Outer.Inner', 'new Inner'],
  ['Outer.<clinit>', 'Outer', 'static initializer'],
])('%s is shown in two parts', (name, owner, member) => {
  expect(splitName(name)).toEqual({ owner, member });
});

test('a file at the top has no folder', () => {
  expect(['a/b/C.java', 'C.java'].map(splitPath)).toEqual([
    { folder: 'a/b', name: 'C.java' },
    { folder: '', name: 'C.java' },
  ]);
});

test.each([
  ['high', 0.8, 'It cuts too early.'],
  ['low', 0.8, 'top frame · named'],
  ['high', 0.02, 'top frame · named'],
])('a row with a %s hypothesis and a trust of %d reads %j', (category, trust, why) => {
  const suspect = { reasons: ['top frame', 'named'], hypothesis: { text: 'It cuts too early.', category } };
  expect(whyListed(suspect, trust)).toBe(why);
});
