import { expect, test } from 'vitest';
import { summarizeEvidence } from '../../../src/ranking/evidence/resolve-evidence';
import { expectedForms, formText, plainForms } from '../../report/forms';
import { reportRespellings, traceRespellings } from '../../report/respellings';
import { indexExample } from '../../support/codebase';
import { evidenceOf } from './evidence-of';

const evidenceOfForm = async (file: string) => evidenceOf(formText(file), await indexExample());
// The first line of a method counts its annotations here, and not in expected.json. The last tells overloads apart too.
const asFound = ({ file, name, line, methodLines }) => ({ file, name, line, endLine: methodLines[1] });

test.each(expectedForms)('$file resolves to its frames', async ({ file, frames, mentions, culprit }) => {
  const evidence = await evidenceOfForm(file);
  const summary = summarizeEvidence(evidence);
  expect(summary.frames).toMatchObject(frames.map(asFound));
  if (mentions) expect(summary.mentions).toMatchObject(mentions.map(asFound));
  expect(evidence.isFromAnotherProject).toBe(culprit === null);
});

test('every other spelling resolves to the same frames and messages', async () => {
  const codebase = await indexExample();
  for (const { text, title, prose, trace } of plainForms) {
    const { frames, messages } = summarizeEvidence(await evidenceOf(text, codebase));
    const spellings = [
      ...Object.entries(traceRespellings).map(([name, respell]) => [name, `${title}\n\n${prose}\n\n${respell(trace)}`]),
      ...Object.entries(reportRespellings).map(([name, respell]) => [name, respell(text)]),
    ];
    for (const [name, spelling] of spellings) {
      expect(summarizeEvidence(await evidenceOf(spelling, codebase)), name).toMatchObject({ frames, messages });
    }
  }
});

test.each([
  ['are missing', (text: string) => text.replace(/\(\w+\.java:\d+\)/g, '(Unknown Source)')],
  ['have moved', (text: string) => text.replace(/(?<=\.java:)\d+/g, (line) => String(Number(line) + 200))],
])("when the lines %s, today's are found", async (_, respell) => {
  const codebase = await indexExample();
  // The third report has a call of close() that the source does not spell out.
  for (const { text } of plainForms.slice(0, 2)) {
    const { frames } = summarizeEvidence(await evidenceOf(text, codebase));
    expect(summarizeEvidence(await evidenceOf(respell(text), codebase)).frames).toEqual(frames);
  }
});

test.each([
  ['03-plain-caused-by-suppressed', 'PriceCalculator.lineTotal', 'NullPointerException'],
  ['14-root-cause-first', 'PriceCalculator.lineTotal', 'NullPointerException'],
  ['28-stale-line-numbers', 'ExportTariffs.parse', 'NumberFormatException'],
  ['05-thread-dump', 'Warehouse.receive', undefined],
])('the root cause of %s starts at %s', async (form, method, exception) => {
  const evidence = await evidenceOfForm(`forms/${form}.txt`);
  expect(evidence.frames.find(({ causeOrder }) => causeOrder === 0)?.method.name).toBe(method);
  expect(summarizeEvidence(evidence).exceptions[0]?.type.split('.').at(-1)).toBe(exception);
});

test('logged messages point to the methods that log them', async () => {
  const { messages } = summarizeEvidence(await evidenceOfForm('forms/06-logged-message-only.txt'));
  expect(messages.map(({ name, line, text }) => `${name}:${line} ${text}`)).toEqual([
    'InventoryService.reserve:21 Turning down SO-1002: wanted 8 of MUG-100 but the shelf shows',
    'InventoryService.release:30 Put 35 of MUG-100 back from',
  ]);
});

test('a helpful message names the method that returned null', async () => {
  const { nullReturners } = await evidenceOfForm('forms/31-npe-message-only.txt');
  expect(nullReturners.map(({ name }) => name)).toEqual(['Catalog.find']);
});

test.each([
  ['01-plain-npe', []],
  ['28-stale-line-numbers', [expect.stringContaining('matched by name')]],
  ['33-another-project', [expect.stringMatching(/another project.*org\.sample\.billing/)]],
])('warnings for %s', async (form, warnings) => {
  expect((await evidenceOfForm(`forms/${form}.txt`)).warnings).toEqual(warnings);
});
