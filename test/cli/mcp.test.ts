import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PAGE_CHARACTERS } from '../../src/export/pager';
import { commandLine, culprit } from '../support/command-line';
import { exampleWorkspace, sampleReports, temporaryFolder, writeFiles } from '../support/paths';

const workspace = temporaryFolder();
const place = ['--workspace', workspace, '--cache-dir', temporaryFolder()];
const client = new Client({ name: 'test', version: '1' });
const call = (name, input) => client.callTool({ name, arguments: input });
const result = async (name, input) => (await call(name, input)).structuredContent;

beforeAll(async () => {
  cpSync(exampleWorkspace, workspace, { recursive: true });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [commandLine, 'mcp', ...place] }));
});
afterAll(() => client.close());

test('offers read-only tools', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ['locate', true],
    ['callers', true],
    ['callees', true],
    ['source', true],
    ['routes', true],
    ['path', true],
    ['more', true],
  ]);
});

test('a suspect leads to its source and its callers', async () => {
  const report = readFileSync(join(sampleReports, 'forms/02-plain-static-init.txt'), 'utf8');
  const { suspects } = await result('locate', { report, top: 2 });
  expect(suspects).toHaveLength(2);
  const method = suspects[0].id;
  expect((await result('source', { method })).source).toMatch(/^ {4}private static Tariff parse\(.*\n {4}}$/s);
  expect((await result('callers', { method })).callers).toMatchObject([{ name: 'ExportTariffs.<clinit>', line: 22 }]);
});

test('an interface method leads to its implementations', async () => {
  const { callees } = await result('callees', { method: 'StockStore.add' });
  expect(callees.map(({ name, via }) => `${via} ${name}`).sort()).toEqual([
    'override CachingStockStore.add',
    'override InMemoryStockStore.add',
  ]);
});

test('answers follow edits, while a second process uses the same cache', async () => {
  writeFiles(workspace, {
    'Label.java': 'class Label { String of() { return com.example.depot.util.Codes.stem(""); } }',
  });
  const { callers } = await result('callers', { method: 'com.example.depot.util.Codes.stem' });
  expect(callers.map(({ name }) => name).sort()).toEqual(['Catalog.parentOf', 'Label.of']);
  expect((await culprit(['graph', ...place])).stdout).toContain('Label.of calls Codes.stem');
});

test('a stack overflow and a much-called method give a page each, and the rest on request', async () => {
  const calls = Array.from({ length: 600 }, (_, n) => `void use${n}() { spin(); }`);
  writeFiles(workspace, { 'Wheel.java': `class Wheel {\nvoid spin() { spin(); }\n${calls.join('\n')}}` });
  const report = `java.lang.StackOverflowError\n${'\tat Wheel.spin(Wheel.java:2)\n'.repeat(1024)}`;
  const located = await call('locate', { report });
  expect(located.content[0].text.length).toBeLessThanOrEqual(PAGE_CHARACTERS);
  const { suspects, evidence, more } = located.structuredContent;
  expect([suspects.length, suspects[0].name]).toEqual([10, 'Wheel.spin']);
  expect(more).toMatchObject([{ field: 'evidence.frames', remaining: 1024 - evidence.frames.length }]);

  let page = await result('callers', { method: 'Wheel.spin' });
  const callers = [...page.callers];
  expect(page.more[0].remaining).toBe(601 - callers.length);
  while (page.more) callers.push(...(page = await result('more', { cursor: page.more[0].cursor })).rest);
  expect(new Set(callers.map(({ name }) => name)).size).toBe(601);
});

test.each([
  ['more', { cursor: 'made-up' }, /Repeat the call/],
  ['source', { method: 'placeOrder' }, /2 methods are called placeOrder.*#OrderService\.placeOrder/s],
  ['source', { method: '../../secret.txt' }, /No method is called/],
  ['locate', { report: '' }, /empty/],
])('%s with %j is a tool error that says why', async (name, input, message) => {
  expect(await call(name, input)).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(message) }] });
});
