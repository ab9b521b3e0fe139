import { fork } from 'node:child_process';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-jsonrpc/node';
import { installDirectory, temporaryFolder, writeFiles } from '../support/paths';

const CART = 'class Cart {\n  int total() { return 1; }\n}\n';

async function startEngine(files) {
  const workspace = temporaryFolder(files);
  const child = fork(join(installDirectory, 'dist/engine.js'), { execArgv: [] });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
  const events = [];
  connection.onNotification('event', (event) => events.push(event));
  connection.listen();
  const ask = (name, params) => connection.sendRequest(name, params);
  await ask('open', { roots: [{ name: 'shop', path: workspace }], cacheDirectory: temporaryFolder() });
  return { workspace, child, exited, events, ask };
}

test('a search indexes first, and streams what it finds', async () => {
  const { ask, events } = await startEngine({ 'Cart.java': CART });
  const investigation = await ask('locate', { id: 'one', report: 'Cart.total is wrong', settings: {} });
  expect(investigation).toMatchObject({ id: 'one', status: 'finished', suspects: [{ name: 'Cart.total' }] });
  expect([...new Set(events.map(({ type }) => type))]).toEqual(['index-progress', 'indexed', 'investigation']);
});

test("an unsaved editor's text counts until it is withdrawn", async () => {
  const { ask } = await startEngine({ 'Cart.java': CART });
  const place = { file: 'Cart.java', line: 2 };
  const total = await ask('methodAt', place);
  await ask('setBuffer', { file: 'Cart.java', text: CART.replace('total', 'sum') });
  expect(await ask('methodAt', place)).toMatchObject({ name: 'Cart.sum' });
  expect(await ask('findPlaces', { places: [{ method: total }] })).toEqual([null]);
  await ask('setBuffer', { file: 'Cart.java', text: null });
  expect(await ask('findPlaces', { places: [{ method: total }] })).toMatchObject([{ method: total }]);
});

test('a look-up reads only the files that it is about, unless one of them has gone', async () => {
  const { ask, workspace } = await startEngine({ 'Cart.java': CART });
  const total = await ask('methodAt', { file: 'Cart.java', line: 2 });
  writeFiles(workspace, { 'Till.java': 'class Till {}', 'Cart.java': `\n${CART}` });
  expect(await ask('methodAt', { file: 'Cart.java', line: 3 })).toMatchObject({ name: 'Cart.total' });
  expect(await ask('findPlaces', { places: [{ method: total }] })).toMatchObject([{ method: { startLine: 3 } }]);
  expect(await ask('index', { files: [] })).toMatchObject({ files: 1 });
  renameSync(join(workspace, 'Cart.java'), join(workspace, 'Basket.java'));
  const places = [{ method: total, text: ['int total() { return 1; }'] }];
  expect(await ask('findPlaces', { places })).toMatchObject([{ method: { file: 'Basket.java' } }]);
});

test('a failure carries its kind, and the engine works once the cause is gone', async () => {
  const { ask, workspace } = await startEngine({});
  await expect(ask('index', {})).rejects.toMatchObject({
    message: expect.stringMatching(/no Java/i),
    data: { kind: 'input' },
  });
  writeFiles(workspace, { 'Cart.java': CART });
  expect(await ask('index', {})).toMatchObject({ files: 1, methods: 1 });
});

test('the process ends when the editor goes away', async () => {
  const { ask, child, exited } = await startEngine({ 'Cart.java': CART });
  await ask('index', {});
  child.disconnect();
  expect(await exited).toEqual([0, null]);
});
