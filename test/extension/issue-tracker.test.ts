import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { issueSource } from '../../src/protocol/issue-address';
import { fetchIssue } from '../../src/extension/reports/issue-tracker';
import { canTakeToken } from '../../src/extension/reports/tracker-request';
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
  ['github.com/owner/repository/issues/1', 'https://api.github.com/repos/owner/repository/issues/1'],
  ['jira.example.com/browse/KEY-1', 'https://jira.example.com/rest/api/2/issue/KEY-1'],
  ['<jira:8443/issues/KEY-1>', 'https://jira:8443/rest/api/2/issue/KEY-1'],
  ['a/b.c#7', 'https://api.github.com/repos/a/b.c/issues/7'],
  ['shop.ghe.com/a/b/issues/7', 'https://api.shop.ghe.com/repos/a/b/issues/7'],
  ...[
    '/issues/ABC-1?filter=-1',
    '/issues?jql=order+by+created&selectedIssue=ABC-1',
    '/jira/software/c/projects/ABC/issues/ABC-1?jql=x',
    '/jira/servicedesk/projects/ABC/queues/custom/3/ABC-1',
    '/servicedesk/customer/portal/2/ABC-1',
    '/browse/ABC-1?focusedCommentId=5',
  ].map((path) => [`a.atlassian.net${path}`, 'https://a.atlassian.net/rest/api/2/issue/ABC-1']),
  ['src/main/java/issues/12', undefined],
  ['https://github.com/a/b/issues', undefined],
  ['file:///a/b/issues/1', undefined],
  ['https://github.com/a/b/issues/1 fails like this', undefined],
  ['java.lang.NullPointerException: at', undefined],
])('%s', (address, apiUrl) => {
  expect(issueSource(address)?.apiUrl).toBe(apiUrl);
});

/** Status, body and headers, as GitHub's "Get an issue" and Jira's "Get issue" document them. */
const answers: Record<string, [number, unknown, Record<string, string>?]> = {
  '/api/v3/repos/a/b/issues/1': [200, { number: 1, title: 'It fails', body: 'at A.run(A.java:3)', state: 'open' }],
  '/api/v3/repos/a/b/issues/2': [200, { number: 2, title: 'Only a title', body: null }],
  '/api/v3/repos/a/old/issues/1': [301, { message: 'Moved Permanently' }, { location: '/api/v3/repos/a/b/issues/1' }],
  '/api/v3/repos/a/b/issues/3': [403, { message: 'API rate limit exceeded' }, { 'x-ratelimit-remaining': '0' }],
  '/jira/rest/api/2/issue/AB-1': [200, { key: 'AB-1', fields: { summary: 'Größe', description: '{code}x{code}' } }],
  '/api/v3/repos/a/b/issues/4': [200, { title: 'It fails', body: 'See below.', comments: 3 }],
  '/api/v3/repos/a/b/issues/4/comments': [
    200,
    [
      { body: 'This is stale.', user: { type: 'Bot' } },
      { body: '1. `B.walk`\n\n_Located by Culprit._', user: { type: 'User' } },
      { body: 'at A.run(A.java:3)', user: { type: 'User' } },
    ],
  ],
  '/api/v3/repos/a/b/issues/5': [200, { title: 'It fails', comments: 2 }],
  '/jira/rest/api/2/issue/AB-4': [
    200,
    { fields: { summary: 'It fails', description: null, comment: { total: 1, comments: [{ body: 'at A.run' }] } } },
  ],
  '/jira/rest/api/2/issue/AB-2': [401, { errorMessages: ['Login required'], errors: {} }],
  '/jira/rest/api/2/issue/AB-3': [200, '<html>Log in</html>'],
};

/** What each server was sent as authorization, in order. Under /private, the tracker wants a token. */
const seen = { tracker: [], other: [] };
const serverFor = (name) =>
  createServer((request, response) => {
    const { authorization, 'user-agent': agent } = request.headers;
    seen[name].push(authorization);
    const isAllowed = !request.url.includes('/private/') || /good|Basic/.test(authorization);
    const path = request.url.split('?')[0].replace('/private/', '/a/');
    const [status, body, headers] = (isAllowed && answers[path]) || [404, { message: 'Not Found' }];
    // GitHub refuses a request without a user agent.
    response.writeHead(agent ? status : 403, headers);
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
const [tracker, other] = [serverFor('tracker'), serverFor('other')];
const at = (path: string, server = tracker) => `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
const withTokens = (...tokens) => ({ tokenSources: tokens.map((token) => async () => token) });
beforeAll(() => Promise.all([tracker, other].map((server) => once(server.listen(0, '127.0.0.1'), 'listening'))));
beforeEach(() => void Object.assign(seen, { tracker: [], other: [] }));
afterAll(() => [tracker, other].forEach((server) => server.close()));

test.each([
  ['/a/b/issues/1', 'It fails\n\nat A.run(A.java:3)'],
  ['/a/b/issues/2', 'Only a title'],
  ['/a/old/issues/1', 'It fails\n\nat A.run(A.java:3)'],
  ['/jira/browse/AB-1', 'Größe\n\n{code}x{code}'],
  ['/a/b/issues/4', 'It fails\n\nSee below.\n\nat A.run(A.java:3)'],
  ['/jira/browse/AB-4', 'It fails\n\nat A.run'],
])('%s becomes a report', async (path, report) => {
  expect(await fetchIssue(at(path))).toBe(report);
});

test.each([
  ['/a/b/issues/404', /GitHub at .* has no such issue, or it is private\. You can paste/],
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
  await expect(fetchIssue(at('/a/b/issues/1'), { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test('comments that cannot be read are named, and do not cost the issue', async () => {
  const warnings = [];
  expect(await fetchIssue(at('/a/b/issues/5'), { warn: (message) => warnings.push(message) })).toBe('It fails');
  expect(warnings).toEqual(["Only 0 of the issue's 2 comments could be read."]);
});

test('a public issue is sent no token', async () => {
  await fetchIssue(at('/a/b/issues/1'), withTokens('good'));
  expect(seen.tracker).toEqual([undefined]);
});

test('a private issue and its comments are read with the first token that works', async () => {
  expect(await fetchIssue(at('/private/b/issues/4'), withTokens('old', undefined, 'good', 'spare'))).toMatch('A.run');
  expect(seen.tracker).toEqual([undefined, 'Bearer old', 'Bearer good', 'Bearer good']);
  await expect(fetchIssue(at('/private/b/issues/4'), withTokens('old'))).rejects.toThrow('it is private');
});

test('an e-mail address and a token are sent as Jira Cloud wants them', async () => {
  await fetchIssue(at('/private/b/issues/1'), withTokens('a@example.com:secret'));
  expect(seen.tracker.at(-1)).toBe(`Basic ${btoa('a@example.com:secret')}`);
});

test('a token follows a redirect on its own server, and not one to another', async () => {
  answers['/api/v3/repos/a/moved/issues/1'] = [301, {}, { location: '/api/v3/repos/private/away/issues/1' }];
  answers['/api/v3/repos/a/away/issues/1'] = [302, {}, { location: at('/api/v3/repos/a/b/issues/1', other) }];
  expect(await fetchIssue(at('/private/moved/issues/1'), withTokens('good'))).toMatch('It fails');
  expect(seen).toEqual({ tracker: [undefined, 'Bearer good', 'Bearer good'], other: [undefined] });
});

test.each([
  ['https://jira.example.com', true],
  ['http://localhost:8080', true],
  ['http://jira.example.com', false],
  ['http://127.0.0.1.example.com', false],
])('a token for %s: %s', (origin, isAllowed) => {
  expect(canTakeToken(issueSource(`${origin}/browse/AB-1`))).toBe(isAllowed);
});
