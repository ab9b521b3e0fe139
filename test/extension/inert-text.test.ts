import { expect, test } from 'vitest';
import { inertLine, inertText } from '../../src/extension/inert-text';

test.each([
  ['an icon', '$(bug) and $(sync~spin)', /\$\(/],
  ['a command link', '[run](command:workbench.action.quit)', /\]\(/],
  ['a bare address', 'see https://example.com and www.example.com', /:\/\/|www\./],
  ['an e-mail address', 'user@example.com', /\w@\w/],
])('%s is broken up and reads the same', (_, text, live) => {
  expect(inertText(text)).not.toMatch(live);
  expect(inertText(text).replaceAll('\u200b', '')).toBe(text);
});

test('ordinary Java is left alone', () => {
  const text = '@Override Outer$1.run() reads items[0]';
  expect(inertText(text)).toBe(text);
});

test('a line is flattened and cut between characters', () => {
  expect(inertLine(' one\r\n  two ')).toBe('one two');
  expect(inertLine('😀😀😀😀😀', 3)).toBe('😀😀…');
});
