import { expect, test } from 'vitest';
import { evidenceOf } from '../ranking/evidence/evidence-of';
import { indexInline } from '../support/codebase';

const SOURCE = `class Csv {
  String cell() { return join("\\u005c""); } // \\u000a
  char tick() { char c = '\\u005c''; return c; }
  /** Gr\\u00f6sse. */
  int gr\\u00f6sse() { return cell().length(); }
  String join(String mark) { return "\\\\u0041\\u0000" + mark; }
}`;

test('Unicode escapes may spell names and quotation marks', async () => {
  const codebase = await indexInline({ 'Csv.java': SOURCE });
  const [cell, , size, join] = codebase.methods;
  expect(codebase.methods.map(({ name }) => name)).toEqual(['Csv.cell', 'Csv.tick', 'Csv.grösse', 'Csv.join']);
  expect([cell, join].map(({ outline }) => outline.literals[0].text)).toEqual(['"', '\\u0041\0']);
  expect(SOURCE.slice(size.outline.docStart, size.outline.end)).toBe(SOURCE.split('\n').slice(3, 5).join('\n').trim());
  expect((await codebase.neighbours([cell, size], 'callees')).map(({ method }) => method)).toEqual([join, cell]);
  expect((await evidenceOf('at Csv.grösse(Csv.java:5)', codebase)).frames[0].method).toBe(size);
});
