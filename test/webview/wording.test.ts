import { expect, test } from 'vitest';
import { activityDetail, splitName, splitPath, whyListed } from '../../src/webview/wording';

test.each([
  ['Outer.Inner.run', 'Outer.Inner', 'run'],
  ['Outer$1.run', 'Outer$1', 'run'],
  ['Outer.Inner.<init>', 'Outer.Inner', 'new Inner'],
  ['Outer.<clinit>', 'Outer', 'static initializer'],
])('%s is shown in two parts', (name, owner, member) => {
  expect(splitName({ name })).toEqual({ owner, member });
});

test.each([
  ['StockMapper.release', 'mappers/StockMapper.xml', 'release'],
  ['spring.datasource', 'config/application.yml', 'spring.datasource'],
])('the resource %s is shown with its file', (name, file, member) => {
  expect(splitName({ name, file, kind: 'other' })).toEqual({ owner: file.split('/')[1], member });
});

test('progress is that of the running stage, or of the quiz that digging waits on', () => {
  const stages = [{ status: 'skipped', detail: 'No room.' }];
  const inquiries = [{ status: 'running', progress: 'Scoring' }];
  expect(activityDetail({ stages: [...stages, { status: 'running', detail: '3 of 10' }], inquiries: [] })).toBe(
    '3 of 10',
  );
  expect(activityDetail({ stages, inquiries })).toBe('Scoring');
  expect(activityDetail({ stages, inquiries: [{ ...inquiries[0], status: 'stopped' }] })).toBeUndefined();
});

test('a hypothesis that the observer calls sound is not given as the reason', () => {
  const hypothesis = {
    text: 'It cuts too early.',
    category: 'high',
    standing: 'undecided',
    verdict: { role: 'sound' },
  };
  expect(whyListed({ reasons: ['top frame'], hypothesis }, 1)).toBe('top frame');
});

test('a file at the top has no folder', () => {
  expect(['a/b/C.java', 'C.java'].map(splitPath)).toEqual([
    { folder: 'a/b', name: 'C.java' },
    { folder: '', name: 'C.java' },
  ]);
});

test.each([
  ['high', 0.8, 'It cuts too early.'],
  ['low', 0.8, 'top frame · named'],
  ['high', 0.02, 'top frame · named'],
])('a row with a %s hypothesis and a trust of %d reads %j', (category, trust, why) => {
  const suspect = { reasons: ['top frame', 'named'], hypothesis: { text: 'It cuts too early.', category } };
  expect(whyListed(suspect, trust)).toBe(why);
});
