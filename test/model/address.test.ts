import { expect, test } from 'vitest';
import { serverAddress } from '../../src/model/servers/address';

test.each([
  [undefined, 'http://127.0.0.1:11434'],
  ['  ', 'http://127.0.0.1:11434'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  ['http://0.0.0.0:9000/', 'http://127.0.0.1:9000'],
  ['[::]:9000', 'http://[::1]:9000'],
  ['::1', 'http://[::1]:11434'],
  [':9000', 'http://127.0.0.1:9000'],
  ['"127.0.0.1:9000"', 'http://127.0.0.1:9000'],
  ['http://localhost', 'http://localhost:11434'],
  ['http://localhost:80', 'http://localhost'],
  ['gpu.example', 'http://gpu.example:11434'],
  ['http://gpu.example', 'http://gpu.example'],
  ['https://gpu.example/ollama/api/', 'https://gpu.example/ollama'],
  ['http://gpu.example:8000/v1/chat/completions', 'http://gpu.example:8000/v1'],
])('%s means %s, in the setting and in OLLAMA_HOST', (host, url) => {
  expect(serverAddress({ host }, {}).url).toBe(url);
  expect(serverAddress({}, { OLLAMA_HOST: host }).url).toBe(url);
});

test('settings win over the environment', () => {
  const environment = { OLLAMA_HOST: 'other.example', CULPRIT_API_TOKEN: 'theirs\n' };
  expect(serverAddress({}, environment).authorization).toBe('Bearer theirs');
  expect(serverAddress({ host: 'gpu.example:1/v1', token: 'mine' }, environment)).toMatchObject({
    url: 'http://gpu.example:1/v1',
    api: 'openai',
    authorization: 'Bearer mine',
  });
});

test('a password in the address becomes a header and leaves the address', () => {
  expect(serverAddress({ host: 'https://me:p%40ss@gpu.example' }, {})).toMatchObject({
    url: 'https://gpu.example',
    authorization: `Basic ${btoa('me:p@ss')}`,
  });
});

test.each([{ host: 'ftp://me:secret@gpu.example' }, { host: 'http://' }, { token: 'secret\nsecret' }])(
  '%j is refused without being repeated',
  (settings) => {
    const refusal = expect.objectContaining({ kind: 'input', message: expect.not.stringContaining('secret') });
    expect(() => serverAddress(settings, {})).toThrow(refusal);
  },
);
