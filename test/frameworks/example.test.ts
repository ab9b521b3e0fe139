import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { guideTo } from '../../bench/agents/guide';
import { convincedMind } from '../../bench/agents/simulated-model';
import { seededRandom } from '../../bench/ranking/random';
import { investigate, supposing } from '../investigation/harness';
import { indexFolder } from '../support/codebase';
import { commandLine } from '../support/command-line';
import { installDirectory, temporaryFolder } from '../support/paths';

const workspace = join(installDirectory, 'example/storefront');
const place = ['--workspace', workspace, '--cache-dir', temporaryFolder()];
const client = new Client({ name: 'test', version: '1' });
const result = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;

beforeAll(() =>
  client.connect(new StdioClientTransport({ command: process.execPath, args: [commandLine, 'mcp', ...place] })),
);
afterAll(() => client.close());

test('an agent lists the routes of both languages', async () => {
  const { routes } = await result('routes', {});
  expect(routes.map(({ verb, pattern, handler }) => `${verb} ${pattern} ${handler.name}`)).toEqual([
    'GET /orders/open OrderController.open',
    'GET /orders/{id} OrderController.show',
    'POST /orders/{id}/cancel OrderController.cancel',
    'POST /orders/{id}/ship OrderController.ship',
    'GET /stock/{sku} StockController.available',
  ]);
});

test('an agent follows a request to the faulty statement, and reads it', async () => {
  const { routes } = await result('routes', { request: 'POST /shop/orders/42/cancel' });
  const to = 'src/main/resources/mappers/StockMapper.xml#StockMapper.release';
  const { path } = await result('path', { from: routes[0].handler.id, to });
  expect(path.map(({ relation = 'from', name, line }) => `${relation} ${name}:${line}`)).toEqual([
    'from OrderController.cancel:37',
    'calls OrderService.cancel:37',
    'publishes OrderCancelled to Reservations.onCancelled:17',
    'calls StockMapper.release:11',
    'runs the SQL of StockMapper.release:13',
  ]);
  expect((await result('source', { method: to })).source).toMatch(/^ {2}<update id="release">.*<\/update>$/s);
  expect(await result('path', { from: to, to: 'OrderController.cancel' })).toEqual({ path: [] });
});

test('Click2Cause walks from the service over the event and the mapper, and reads the statement', async () => {
  const codebase = await indexFolder(workspace);
  const report = readFileSync(`${workspace}-report.txt`, 'utf8');
  const statement = codebase.methodsNamed('release').find(({ outline }) => outline.kind === 'statement');
  const mind = convincedMind({
    guide: await guideTo([statement], codebase, 4),
    keyTerms: [],
    skill: 1,
    random: seededRandom(1),
  });
  const { result, requests } = await investigate(codebase, report, {
    ...mind,
    ...supposing({ 'OrderService.cancel': 60 }),
  });
  const [{ id, chain }] = result.suspects;
  expect(id).toBe(statement.id);
  expect(chain.map(({ via }) => via).slice(-3)).toEqual(['publishes', 'call', 'runs']);
  expect(requests.findLast(({ task }) => task === 'explore').prompt).toContain('set reserved = reserved - (select');
});
