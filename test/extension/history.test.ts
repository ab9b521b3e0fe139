import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { investigationToMarkdown } from '../../src/export/markdown';
import { inquiryWords } from '../../src/export/standing';
import { History } from '../../src/extension/history/history';
import { HistoryFolder } from '../../src/extension/history/history-folder';
import { PanelStore } from '../../src/extension/panel/panel-store';
import { installDirectory, temporaryFolder } from '../support/paths';

const samples = join(installDirectory, 'test/fixtures/history');
const sampleText = readFileSync(join(samples, 'version-1.json'), 'utf8');
const sample = { ...JSON.parse(sampleText).investigation, id: 'saved' };

const fixtures = readdirSync(samples).filter((name) => name.endsWith('.json'));
const opened = async (name: string) => (await new HistoryFolder(samples).load(name)).investigation;

test.each(fixtures)('the sample %s opens whole, and again once it has been saved', async (name) => {
  const { investigation: stored, fix } = JSON.parse(readFileSync(join(samples, name), 'utf8'));
  const saved = await new HistoryFolder(samples).load(name.replace('.json', ''));
  // All but what version 1 made up for hypotheses that no model had rated.
  const inquiries = stored.inquiries.map(({ origin, hypothesis: { category, confidence, ...claim }, ...rest }) =>
    origin === 'model'
      ? { ...rest, origin, hypothesis: { ...claim, category, confidence } }
      : { ...rest, hypothesis: claim },
  );
  const suspects = stored.suspects.map(({ hypothesis, ...suspect }) =>
    !hypothesis || hypothesis.confidence === 0.5 ? suspect : { ...suspect, hypothesis },
  );
  expect(saved.investigation).toMatchObject({ ...stored, id: saved.investigation.id, inquiries, suspects });
  expect(saved.fix).toEqual(fix);
  expect(investigationToMarkdown(saved.investigation)).not.toMatch(/undefined|Hypothesis \(.*%/);

  const history = new HistoryFolder(temporaryFolder());
  await history.save(saved);
  expect(await history.load(saved.investigation.id)).toEqual(saved);
});

test("version 1's digging is told from the user's hypotheses, and each test gets its status", async () => {
  const rows = async (name: string) => {
    const { inquiries, ruledOut } = await opened(name);
    const tested = inquiries.filter(({ hypothesis }) => hypothesis.category !== 'low');
    return tested.map((inquiry) => `${inquiry.origin} ${inquiry.start.name}: ${inquiryWords(inquiry, ruledOut)}`);
  };
  expect(await rows('version-1-steered')).toEqual([
    'model PriceCalculator.lineTotal: led to Codes.stem',
    'dig Catalog.find: led to Codes.stem',
    'user Codes.money: refuted',
    'user OrderService.cancel: refuted',
    'user Codes.stem: confirmed',
  ]);
  expect(await rows('version-1-server-died')).toEqual(['model PriceCalculator.lineTotal: untested, the agents failed']);
  expect((await opened('version-1-steered')).suspects[2]).toMatchObject({
    name: 'Catalog.find',
    hypothesis: { category: 'low', confidence: 0.1 },
  });
});

test('the list marks runs that were stopped or failed', async () => {
  const { entries } = await new HistoryFolder(samples).list();
  expect(Object.fromEntries(entries.map(({ id, outcome }) => [id, outcome]))).toMatchObject({
    'version-1-steered': 'finished',
    'version-1-stopped': 'stopped',
    'version-1-server-died': 'partly-failed',
  });
});

test('what is saved comes back whole, with fields and kinds that this release does not know', async () => {
  const folder = temporaryFolder();
  const [first] = sample.suspects;
  const investigation = {
    ...sample,
    later: { kept: true },
    attachments: [{ kind: 'heap-dump' }],
    stages: [...sample.stages, { name: 'dream', status: 'done', milliseconds: 1 }],
    suspects: [{ ...first, kind: 'template', chain: first.chain.map((step) => ({ ...step, via: 'teleports' })) }],
  };
  await new HistoryFolder(join(folder, 'new')).save({ investigation });
  expect(await new HistoryFolder(join(folder, 'new')).load('saved')).toEqual({ investigation });
  expect(readdirSync(join(folder, 'new'))).toEqual(['saved.json']);
});

test('a failure to save is shown until a save succeeds', async () => {
  const folder = temporaryFolder({ blocked: '' });
  const store = new PanelStore();
  const history = new History(new HistoryFolder(join(folder, 'blocked')), store);
  await history.save({ investigation: sample });
  expect(store.state.problem?.message).toMatch(/could not be saved/);
  rmSync(join(folder, 'blocked'));
  await history.save({ investigation: sample });
  expect(store.state).toMatchObject({ problem: null, history: [{ id: 'saved' }] });
});

test('the list is newest first, and saves and deletions keep their order', async () => {
  const history = new HistoryFolder(temporaryFolder());
  void history.save({ investigation: { ...sample, id: 'old', createdAt: '2020-01-01T00:00:00Z' } });
  void history.save({ investigation: { ...sample, id: 'gone' } });
  void history.save({ investigation: { ...sample, id: 'new', createdAt: '2021-01-01T00:00:00Z' } });
  void history.delete('gone');
  expect((await history.list()).entries.map(({ id, topSuspect }) => `${id} ${topSuspect}`)).toEqual([
    'new Codes.stem',
    'old Codes.stem',
  ]);
});

test('a run that a crash cut off reopens as stopped, with what it had found', async () => {
  const history = new HistoryFolder(temporaryFolder());
  const stages = ['done', 'running', 'pending'].map((status, place) => ({ ...sample.stages[place], status }));
  await history.save({ investigation: { ...sample, status: 'running', stages } });
  const { investigation: reopened } = await history.load('saved');
  expect([reopened.status, ...reopened.stages.map(({ status }) => status)]).toEqual([
    'stopped',
    'done',
    'stopped',
    'stopped',
  ]);
  expect(reopened.suspects).toMatchObject(sample.suspects);
});

test.each([
  ['cut short', sampleText.slice(0, 500), /saved\.json is damaged/],
  ['empty', '', /is damaged/],
  ['of the wrong shape', JSON.stringify({ version: 1, investigation: { ...sample, suspects: [{}] } }), /is damaged/],
  ['newer', JSON.stringify({ version: 3, anything: [] }), /newer Culprit.*update Culprit/],
])('a file that is %s is reported, kept and never overwritten', async (_, content, message) => {
  const folder = temporaryFolder({ 'saved.json': content, 'sound.json': sampleText });
  const store = new PanelStore();
  const history = new History(new HistoryFolder(folder), store);
  await history.refresh();
  expect(store.state).toMatchObject({
    history: [{ id: 'sound' }],
    unreadableHistory: [expect.stringMatching(message)],
  });

  await history.save({ investigation: sample });
  expect(store.state.problem?.message).toMatch(message);
  expect(readFileSync(join(folder, 'saved.json'), 'utf8')).toBe(content);
});

test('an id cannot name a file outside the folder', async () => {
  const folder = temporaryFolder({ 'outside.json': sampleText });
  await new HistoryFolder(join(folder, 'history')).delete('../outside');
  expect(readdirSync(folder)).toEqual(['outside.json']);
});
