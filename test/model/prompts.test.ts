import { expect, test } from 'vitest';
import { Prompts } from '../../src/model/prompts';
import { temporaryFolder } from '../support/paths';

const prompts = new Prompts(temporaryFolder({ 'team/ask.md': '{{report}}\r\n{{code}} {"a": {"b": {{count}}}}\r\n' }));

test('a value is inserted as it is and never expanded again', () => {
  expect(prompts.render('team/ask', { report: '{{code}} $& $1', code: '{{report}}', count: 0 })).toBe(
    '{{code}} $& $1\n{{report}} {"a": {"b": 0}}',
  );
});

test('a missing value is an error that names it', () => {
  expect(() => prompts.render('team/ask', { report: '', count: 1 })).toThrow('team/ask.md needs a value for {{code}}');
});
