import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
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

test('offers four read-only tools', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ['locate', true],
    ['callers', true],
    ['callees', true],
    ['source', true],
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

test.each([
  ['source', { method: 'placeOrder' }, /2 methods are called placeOrder.*#OrderService\.placeOrder/s],
  ['source', { method: '../../secret.txt' }, /No method is called/],
  ['locate', { report: '' }, /empty/],
])('%s with %j is a tool error that says why', async (name, input, message) => {
  expect(await call(name, input)).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(message) }] });
});
