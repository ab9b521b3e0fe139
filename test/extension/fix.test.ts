import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { appliedState } from '../../src/extension/fix/applied-state';
import { CheckConsent, type ConsentAnswer } from '../../src/extension/fix/check-consent';
import { differsByEncoding, replacements } from '../../src/extension/fix/patch-edits';

describe('the edits of a patch', () => {
  test('touch only the lines that differ', () => {
    expect(replacements('a\r\nb\r\nc\r\n', 'a\r\nB\r\nc\r\nd\r\n')).toEqual([
      { start: 3, end: 6, text: 'B\r\n' },
      { start: 9, end: 9, text: 'd\r\n' },
    ]);
  });

  test('turn any text into any other', () => {
    const text = fc.array(fc.constantFrom('a', 'é', '😀', '\n', '\n', '\r\n')).map((parts) => parts.join(''));
    const property = fc.property(text, text, (before, after) => {
      const apply = (result: string, { start, end, text }) => result.slice(0, start) + text + result.slice(end);
      expect(replacements(before, after).reduceRight(apply, before)).toBe(after);
    });
    fc.assert(property, { seed: 1 });
  });

  test('a misread encoding is told from an edit', () => {
    expect(differsByEncoding('// Gr\ufffd\ufffde', '// Größe')).toBe(true);
    expect(differsByEncoding('// Größe!', '// Größe')).toBe(false);
    expect(differsByEncoding('say("\ufffd\\");', 'say("表");')).toBe(true);
  });
});

describe('consent to the check command', () => {
  function consentGiving(answer: ConsentAnswer, isTrusted = () => true) {
    const asked: string[] = [];
    const values = new Map();
    const memory = { get: (key) => values.get(key), update: async (key, value) => void values.set(key, value) };
    const ask = async (command: string) => (asked.push(command), answer);
    return { asked, consent: new CheckConsent({ isTrusted, ask, memory }) };
  }

  test('is asked once for each exact command, until it is withdrawn', async () => {
    const { asked, consent } = consentGiving('run');
    for (const command of ['mvn test', 'mvn test', 'mvn test -q']) expect(await consent.decide(command)).toBe('run');
    await consent.withdraw();
    await consent.decide('mvn test');
    expect(asked).toEqual(['mvn test', 'mvn test -q', 'mvn test']);
  });

  test.each(['skip', undefined] as const)('the answer %s is not taken for consent', async (answer) => {
    const { asked, consent } = consentGiving(answer);
    expect([await consent.decide('mvn test'), await consent.decide('mvn test')]).toEqual([answer, answer]);
    expect(asked).toHaveLength(2);
  });

  test('does not hold once the workspace is no longer trusted', async () => {
    let isTrusted = true;
    const { consent } = consentGiving('run', () => isTrusted);
    await consent.decide('mvn test');
    isTrusted = false;
    expect(await consent.decide('mvn test')).toBe('skip');
  });
});

test.each([
  ['is as before', ['a\r\n', 'a\n'], false, 'unsaved', 'no'],
  ['was reverted in one file', ['b\n', 'a\n'], true, 'unsaved', 'no'],
  ['was applied again by Redo', ['b\n', 'b\r\n'], true, 'no', 'unsaved'],
  ['was saved', ['b\n', 'b\n'], false, 'unsaved', 'saved'],
  ['was edited further, and saved', ['c\n', 'b\n'], false, 'unsaved', 'saved'],
  ['was edited and never applied', ['c\n', 'c\n'], true, 'no', 'no'],
])('the files tell that a patch %s', (_, texts, isDirty, lastKnown, expected) => {
  const files = texts.map((text) => ({ change: { file: 'A.java', before: 'a\n', after: 'b\n' }, text, isDirty }));
  expect(appliedState(files, lastKnown)).toBe(expected);
});
