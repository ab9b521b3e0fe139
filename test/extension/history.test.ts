import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { investigationToMarkdown } from '../../src/export/markdown';
import { History } from '../../src/extension/history/history';
import { HistoryFolder } from '../../src/extension/history/history-folder';
import { PanelStore } from '../../src/extension/panel/panel-store';
import { installDirectory, temporaryFolder } from '../support/paths';

const samples = join(installDirectory, 'test/fixtures/history');
const sampleText = readFileSync(join(samples, 'version-1.json'), 'utf8');
const sample = { ...JSON.parse(sampleText).investigation, id: 'saved' };

test.each(readdirSync(samples).filter((name) => name.endsWith('.json')))('the sample %s still opens', async (name) => {
  const investigation = await new HistoryFolder(samples).load(name.replace('.json', ''));
  expect(investigation.suspects[0]).toMatchObject({ name: 'Codes.stem', hypothesis: { suspectLines: [17] } });
  expect(investigationToMarkdown(investigation)).toContain('Codes.stem');
});

test('what is saved comes back whole, with fields that this release does not know', async () => {
  const folder = temporaryFolder();
  const investigation = { ...sample, later: { kept: true } };
  await new HistoryFolder(join(folder, 'new')).save(investigation);
  expect(await new HistoryFolder(join(folder, 'new')).load('saved')).toEqual(investigation);
  expect(readdirSync(join(folder, 'new'))).toEqual(['saved.json']);
});

test('the list is newest first, and saves and deletions keep their order', async () => {
  const history = new HistoryFolder(temporaryFolder());
  void history.save({ ...sample, id: 'old', createdAt: '2020-01-01T00:00:00Z' });
  void history.save({ ...sample, id: 'gone' });
  void history.save({ ...sample, id: 'new', createdAt: '2021-01-01T00:00:00Z' });
  void history.delete('gone');
  expect((await history.list()).entries.map(({ id, topSuspect }) => `${id} ${topSuspect}`)).toEqual([
    'new Codes.stem',
    'old Codes.stem',
  ]);
});

test('a run that a crash cut off reopens as stopped, with what it had found', async () => {
  const history = new HistoryFolder(temporaryFolder());
  const stages = ['done', 'running', 'pending'].map((status, place) => ({ ...sample.stages[place], status }));
  await history.save({ ...sample, status: 'running', stages });
  const reopened = await history.load('saved');
  expect([reopened.status, ...reopened.stages.map(({ status }) => status)]).toEqual([
    'stopped',
    'done',
    'stopped',
    'stopped',
  ]);
  expect(reopened.suspects).toEqual(sample.suspects);
});

test.each([
  ['cut short', sampleText.slice(0, 500), /saved\.json is damaged/],
  ['empty', '', /is damaged/],
  ['of the wrong shape', JSON.stringify({ version: 1, investigation: { ...sample, suspects: [{}] } }), /is damaged/],
  ['newer', JSON.stringify({ version: 2, anything: [] }), /newer Culprit.*update Culprit/],
])('a file that is %s is reported, kept and never overwritten', async (_, content, message) => {
  const folder = temporaryFolder({ 'saved.json': content, 'sound.json': sampleText });
  const store = new PanelStore();
  const history = new History(new HistoryFolder(folder), store);
  await history.refresh();
  expect(store.state).toMatchObject({
    history: [{ id: 'sound' }],
    unreadableHistory: [expect.stringMatching(message)],
  });

  await history.save(sample);
  expect(store.state.problem?.message).toMatch(message);
  expect(readFileSync(join(folder, 'saved.json'), 'utf8')).toBe(content);
});

test('an id cannot name a file outside the folder', async () => {
  const folder = temporaryFolder({ 'outside.json': sampleText });
  await new HistoryFolder(join(folder, 'history')).delete('../outside');
  expect(readdirSync(folder)).toEqual(['outside.json']);
});
