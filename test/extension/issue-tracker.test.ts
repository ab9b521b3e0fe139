import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fetchIssue, issueSource } from '../../src/extension/reports/issue-tracker';
import { unusedAddress } from '../support/model-server';

test.each([
  ['https://github.com/jhy/jsoup/issues/12#issuecomment-3', 'https://api.github.com/repos/jhy/jsoup/issues/12'],
  [' https://www.github.com/a/b.c/pull/7/files\n', 'https://api.github.com/repos/a/b.c/issues/7'],
  ['https://git.example.com/a/b/issues/7', 'https://git.example.com/api/v3/repos/a/b/issues/7'],
  ['https://example.com/jira/browse/log4j2-5?page=x', 'https://example.com/jira/rest/api/2/issue/LOG4J2-5'],
  ['https://example.com/projects/OAK/issues/OAK-9', 'https://example.com/rest/api/2/issue/OAK-9'],
  [
    'https://a.atlassian.net/jira/software/projects/AB/boards/1?selectedIssue=AB-2',
    'https://a.atlassian.net/rest/api/2/issue/AB-2',
  ],
  ['https://github.com/a/b/issues', undefined],
  ['file:///a/b/issues/1', undefined],
  ['https://github.com/a/b/issues/1 fails like this', undefined],
  ['java.lang.NullPointerException: at', undefined],
])('%s', (address, apiUrl) => {
  expect(issueSource(address)?.apiUrl.split('?')[0]).toBe(apiUrl);
});

/** Status, body and headers, as GitHub's "Get an issue" and Jira's "Get issue" document them. */
const answers: Record<string, [number, unknown, Record<string, string>?]> = {
  '/api/v3/repos/a/b/issues/1': [200, { number: 1, title: 'It fails', body: 'at A.run(A.java:3)', state: 'open' }],
  '/api/v3/repos/a/b/issues/2': [200, { number: 2, title: 'Only a title', body: null }],
  '/api/v3/repos/a/old/issues/1': [301, { message: 'Moved Permanently' }, { location: '/api/v3/repos/a/b/issues/1' }],
  '/api/v3/repos/a/b/issues/3': [403, { message: 'API rate limit exceeded' }, { 'x-ratelimit-remaining': '0' }],
  '/jira/rest/api/2/issue/AB-1': [200, { key: 'AB-1', fields: { summary: 'Größe', description: '{code}x{code}' } }],
  '/jira/rest/api/2/issue/AB-2': [401, { errorMessages: ['Login required'], errors: {} }],
  '/jira/rest/api/2/issue/AB-3': [200, '<html>Log in</html>'],
};
const server = createServer((request, response) => {
  const [status, body, headers] = answers[request.url!.split('?')[0]] ?? [404, { message: 'Not Found' }];
  // GitHub refuses a request without a user agent.
  response.writeHead(request.headers['user-agent'] ? status : 403, headers);
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
});
const at = (path: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close());

test.each([
  ['/a/b/issues/1', 'It fails\n\nat A.run(A.java:3)'],
  ['/a/b/issues/2', 'Only a title'],
  ['/a/old/issues/1', 'It fails\n\nat A.run(A.java:3)'],
  ['/jira/browse/AB-1', 'Größe\n\n{code}x{code}'],
])('%s becomes a report', async (path, report) => {
  expect(await fetchIssue(at(path))).toBe(report);
});

test.each([
  ['/a/b/issues/404', /GitHub at .* has no such public issue\. Paste/],
  ['/a/b/issues/3', /too many requests/],
  ['/jira/browse/AB-2', /Jira at .* wants a sign-in/],
  ['/jira/browse/AB-3', /sign-in page/],
  ['/about', /not the address of an issue/],
])('%s says what went wrong', async (path, message) => {
  await expect(fetchIssue(at(path))).rejects.toMatchObject({ kind: 'input', message: expect.stringMatching(message) });
});

test('a tracker that is down is named', async () => {
  await expect(fetchIssue(`${await unusedAddress()}/a/b/issues/1`)).rejects.toThrow(/cannot be reached.*ECONNREFUSED/);
});

test('cancelling is not reported as a failure of the tracker', async () => {
  await expect(fetchIssue(at('/a/b/issues/1'), AbortSignal.abort())).rejects.toMatchObject({ name: 'AbortError' });
});
