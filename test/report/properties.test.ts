import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReport } from '../../src/report/read-report';
import { expectedForms, formText, plainForms } from './forms';
import { hostileFragments } from './hostile-texts';

const settings = { seed: 20251, numRuns: 400 };
const framesOf = (text: string) => readReport(text).traces.flatMap(({ frames }) => frames);

const printable = fc.string({ unit: 'grapheme', maxLength: 12 });
const debris = fc.array(fc.oneof(fc.constantFrom(...hostileFragments), printable), { maxLength: 60 });
const sentence = fc.lorem({ mode: 'sentences', maxCount: 2 });
const noiseLine = fc.oneof(
  sentence,
  fc.constantFrom('', '---', '```', '{code}', '> ', '<details>', '$ ./run.sh', '{"a": 1}', 'look at', '-- ', '=', '"'),
  sentence.map((words) => `2025-03-11 09:14:02 INFO  [main] c.s.Cart - ${words}`),
  fc.string({ maxLength: 30 }).filter((line) => !line.includes('<!--')),
);
const noise = fc.array(noiseLine, { maxLength: 8 }).map((lines) => lines.join('\n'));

test('any text is read without an error', () => {
  fc.assert(
    fc.property(debris, (parts) => {
      const { title, traces } = readReport(`Broken ${parts.join('')}`);
      expect(title.length).toBeLessThanOrEqual(256);
      expect(traces.every(({ frames, exceptionType }) => frames.length > 0 || exceptionType)).toBe(true);
    }),
    settings,
  );
});

test('a report that was cut and spliced at any place is read without an error', () => {
  const form = fc.constantFrom(...expectedForms.map(({ file }) => formText(file) as string));
  fc.assert(
    fc.property(form, form, fc.nat(3000), fc.nat(3000), (first, second, end, start) => {
      const text = `Broken ${first.slice(0, end)}${second.slice(start)}`;
      expect(readReport(text).kind === 'trace').toBe(framesOf(text).length > 0);
    }),
    { ...settings, numRuns: 200 },
  );
});

test('noise round a trace does not change its frames', () => {
  fc.assert(
    fc.property(fc.constantFrom(...plainForms), noise, noise, ({ trace }, before, after) => {
      expect(framesOf(`${before}\n${trace}\n${after}`)).toEqual(framesOf(trace));
    }),
    settings,
  );
});

test('noise between the lines of a trace, or before each, does not change its frames', () => {
  const prefix = fc.string({ maxLength: 20 }).filter((text) => !text.includes('<!--'));
  fc.assert(
    fc.property(fc.constantFrom(...plainForms), noiseLine, prefix, ({ trace }, between, before) => {
      expect(framesOf(trace.replaceAll('\n', () => `\n${between}\n${before} `))).toEqual(framesOf(trace));
    }),
    settings,
  );
});

test('a hard wrap at any column does not change the frames', () => {
  for (const { trace } of plainForms) {
    for (let column = 20; column <= 120; column++) {
      const wrapped = trace.replace(new RegExp(`.{${column}}(?=.)`, 'g'), '$&\n');
      expect(framesOf(wrapped), `column ${column}`).toEqual(framesOf(trace));
    }
  }
});

// Nothing is timed here: a search that went back over its input would need minutes, and never reach the frame.
test.each([0, 1, 2, 3])('hostile text does not stall the reader, part %i', (part) => {
  for (const fragment of hostileFragments.filter((_, index) => index % 4 === part)) {
    const run = fragment.repeat((fragment.includes('\n') ? 8_000 : 50_000) / fragment.length);
    expect(framesOf(`Broken ${run}\n\n\tat com.shop.Cart.add(Cart.java:7)`).at(-1), fragment).toMatchObject({
      line: 7,
    });
  }
});
