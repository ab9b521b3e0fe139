// The editor-free core of the extension, against the real engine in its own process and a stand-in model server.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { planLenses } from '../../src/extension/code/lens-plan';
import { EngineClient } from '../../src/extension/connection/engine-client';
import { Indexer } from '../../src/extension/connection/indexer';
import { History } from '../../src/extension/history/history';
import { HistoryFolder } from '../../src/extension/history/history-folder';
import { Investigator } from '../../src/extension/investigations/investigator';
import { PanelStore } from '../../src/extension/panel/panel-store';
import { pausableAgents } from '../editor/scripted-agents';
import { type ModelServer, startModelServer, unusedAddress } from '../support/model-server';
import { exampleWorkspace, installDirectory, temporaryFolder } from '../support/paths';

const report = readFileSync(
  join(installDirectory, 'test/fixtures/reports/forms/03-plain-caused-by-suppressed.txt'),
  'utf8',
);
const CODES = 'src/main/java/com/example/depot/util/Codes.java';
const cacheDirectory = temporaryFolder();
const agents = pausableAgents();
const engines: EngineClient[] = [];
let server: ModelServer;

beforeAll(async () => void (server = await startModelServer({ reply: agents.reply })));
afterAll(() => server.close());
afterEach(() => {
  agents.resume();
  engines.splice(0).forEach((engine) => engine.dispose());
});

function setUp({ host = '', workspace = exampleWorkspace } = {}) {
  const buffers = new Map();
  const output: string[] = [];
  const store = new PanelStore();
  // The engine as it is built, which first says who it is, so that a test can kill it.
  const script = `console.log(process.pid); require(${JSON.stringify(join(installDirectory, 'dist/engine.js'))});`;
  const engine = new EngineClient({
    script: join(temporaryFolder({ 'engine.js': script }), 'engine.js'),
    workspace: () => ({ roots: [{ name: 'depot', path: workspace }], cacheDirectory, useHistory: false }),
    buffers: () => buffers,
    log: (text) => output.push(text),
  });
  engines.push(engine);
  const folder = new HistoryFolder(temporaryFolder());
  const settings = async () => ({ models: host ? { host } : undefined });
  return {
    buffers,
    store,
    engine,
    folder,
    indexer: new Indexer(engine, store),
    investigator: new Investigator(engine, store, new History(folder, store), settings),
    kill: () => process.kill(Number(output.join('').match(/^\d+$/gm)!.at(-1)), 'SIGKILL'),
    until: (holds: () => unknown) => vi.waitUntil(holds, { timeout: 60_000 }),
  };
}

test('the agents find the culprit, and its chain becomes lenses with place, reasoning and ways on', async () => {
  const { investigator, store, folder } = setUp({ host: server.url });
  const { id, suspects } = (await investigator.locate(report))!;
  const [{ name, chain, id: methodId }] = suspects;
  expect(name).toBe('Codes.stem');
  expect((await folder.load(id)).investigation.status).toBe('finished');

  store.update({ activeStep: { methodId, index: 0 } });
  const row = planLenses(store.state, CODES).find(({ line }) => line === 17);
  expect(row?.actions.map(({ title }) => title)).toEqual([
    `Step ${chain!.length} of ${chain!.length}`,
    'Previous',
    'Set breakpoints',
    'End',
    expect.stringContaining('stem cuts at the first hyphen'),
  ]);
});

test('"not this" shows at once while the agents work, and costs none of their findings', async () => {
  const { investigator, store, until } = setUp({ host: server.url });
  const paused = agents.pause();
  const run = investigator.locate(report);
  await paused;
  await until(() => store.state.investigation);
  const [first, second] = store.state.investigation!.suspects;
  await investigator.steer({ kind: 'rule-out', methodId: second.id });
  expect(store.state.investigation!.suspects.map(({ id }) => id)).not.toContain(second.id);
  expect(store.state.investigation!.suspects[0].score).toBeGreaterThan(first.score);
  expect(store.state.investigation!.suspects).toHaveLength(10);

  agents.resume();
  expect(await run).toMatchObject({ status: 'finished', ruledOut: [second.id], usage: { calls: expect.any(Number) } });
  expect(store.state.investigation!.inquiries).not.toEqual([]);
});

test('Stop keeps what was found and the hypothesis that was waiting', async () => {
  const { investigator, store, folder, until } = setUp({ host: server.url });
  const paused = agents.pause();
  const run = investigator.locate(report);
  await paused;
  await until(() => store.state.investigation);
  const testing = investigator.steer({ kind: 'hypothesis', text: 'Codes.stem is wrong' });
  investigator.stop();
  await testing;
  const { id } = (await run)!;
  expect(store.state).toMatchObject({
    working: false,
    investigation: {
      status: 'stopped',
      inquiries: [],
      requests: [{ status: 'stopped', steering: { text: 'Codes.stem is wrong' } }],
    },
  });
  expect((await folder.load(id)).investigation.suspects).toHaveLength(10);
});

test('deleting a running investigation leaves no file behind', async () => {
  const { investigator, store, folder, until } = setUp({ host: server.url });
  const paused = agents.pause();
  const run = investigator.locate(report);
  await paused;
  await until(() => store.state.history.length > 0);
  await investigator.delete(store.state.investigation!.id);
  await run;
  expect(store.state).toMatchObject({ investigation: null, history: [] });
  expect((await folder.list()).entries).toEqual([]);
});

test('an engine that dies is reported and restarted, and is told of unsaved text again', async () => {
  const { investigator, store, engine, buffers, kill, until } = setUp({ host: server.url });
  const edited = `\n\n${readFileSync(join(exampleWorkspace, CODES), 'utf8')}`;
  buffers.set(CODES, edited);
  const paused = agents.pause();
  const run = investigator.locate(report);
  await paused;
  await until(() => store.state.investigation);
  kill();
  expect((await run)?.status).toBe('stopped');
  expect(store.state).toMatchObject({
    problem: null,
    investigation: { interruption: expect.stringContaining('engine stopped unexpectedly') },
  });
  await until(() => store.state.index.state === 'ready');
  expect(await engine.request('methodAt', { file: CODES, line: 19 })).toMatchObject({
    name: 'Codes.stem',
    startLine: 18,
  });

  buffers.clear();
  expect(await engine.request('methodAt', { file: CODES, line: 17 })).toMatchObject({
    name: 'Codes.stem',
    startLine: 16,
  });

  kill();
  await until(() => store.state.index.state === 'failed');
  expect(store.state.index).toMatchObject({ message: expect.stringContaining('twice in a row') });
});

test('an empty report and a folder without Java each name the cause and the next step', async () => {
  const workspace = temporaryFolder({ 'notes.txt': 'No code.' });
  const { investigator, indexer, store, until } = setUp({ workspace });
  await expect(investigator.locate(' \n')).rejects.toThrow(/report is empty\. Paste/);
  await expect(investigator.locate(report)).rejects.toMatchObject({
    kind: 'input',
    message: expect.stringMatching(/Java/),
  });
  await until(() => store.state.index.state === 'failed');

  cpSync(exampleWorkspace, workspace, { recursive: true });
  await indexer.update([CODES]);
  expect(store.state.index.state).toBe('ready');
  expect((await investigator.locate(report))?.suspects).toHaveLength(10);
});

test('without a server the ranking stands, and digging deeper fails without losing it', async () => {
  const { investigator, store } = setUp({ host: await unusedAddress() });
  const investigation = (await investigator.locate(report))!;
  expect(investigation.agentsUnavailable).toMatch(/Ollama/);
  const digging = investigator.steer({ kind: 'dig-deeper', methodId: investigation.suspects[0].id });
  await expect(digging).rejects.toMatchObject({ kind: 'model' });
  expect(store.state).toMatchObject({
    working: false,
    investigation: { suspects: investigation.suspects, requests: [{ status: 'failed' }] },
  });
});

test('a rewrite reaches the open run, its later updates and the saved investigations', async () => {
  const { investigator, store, folder } = setUp({ host: server.url });
  const earlier = (await investigator.locate(report))!;
  const paused = agents.pause();
  const run = investigator.locate(report);
  await paused;
  await vi.waitUntil(() => store.state.investigation?.id !== earlier.id, { timeout: 60_000 });
  await investigator.rewrite((value) => JSON.parse(JSON.stringify(value).replaceAll('/Codes.java', '/Keys.java')));
  agents.resume();
  for (const { suspects } of [(await run)!, (await folder.load(earlier.id)).investigation]) {
    expect(suspects[0].file).toMatch(/Keys\.java$/);
  }
});

test('"this was it" ends the run, outlasts its last update, and moves the record until it is taken back', async () => {
  const { investigator, store, engine, folder, until } = setUp({ host: server.url });
  const solved = async () => (await engine.request('modelRecords', {})).map(({ solved }) => solved);
  const paused = agents.pause(({ prompt }) => /^### Step \d+: Catalog\.parentOf/m.test(prompt));
  const run = investigator.locate(report);
  await paused;
  await until(() => store.state.investigation?.inquiries.some(({ tree }) => tree));
  const place = (await engine.request('methodAt', { file: CODES, line: 17 }))!;
  await investigator.solve(place);
  const { id, status, solution } = (await run)!;
  expect([status, solution, (await folder.load(id)).investigation.solution]).toEqual(['stopped', place, place]);
  expect(store.state.history).toMatchObject([{ solution: 'Codes.stem' }]);
  expect(planLenses(store.state, CODES).map(({ actions }) => actions[0].title)).toEqual(['Solved']);
  expect(await solved()).toEqual([{ all: 1, right: 0 }]);

  await investigator.solve(undefined);
  expect([(await folder.load(id)).investigation.solution, await solved()]).toEqual([undefined, [{ all: 0, right: 0 }]]);
});

test('"not this" needs no engine, and is on the disk at once', async () => {
  const { investigator, engine, folder } = setUp();
  const { id, suspects } = (await investigator.locate(report))!;
  const request = vi.spyOn(engine, 'request');
  await investigator.steer({ kind: 'rule-out', methodId: suspects[0].id });
  expect((await folder.load(id)).investigation.suspects[0].id).toBe(suspects[1].id);
  expect(request).not.toHaveBeenCalled();
});
