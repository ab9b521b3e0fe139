import { CulpritError, messageOf } from '../../protocol/errors';

const TIMEOUT_MILLISECONDS = 30_000;
const JIRA_KEY = /^[a-z][a-z0-9_]*-\d+$/i;

/** Where a tracker's API serves an issue, and how to read the answer. */
export interface IssueSource {
  tracker: 'GitHub' | 'Jira';
  apiUrl: string;
}

/** The fields of GitHub's answer, and those of Jira's. */
interface IssueAnswer {
  title?: unknown;
  body?: unknown;
  fields?: { summary?: unknown; description?: unknown };
}

export function issueSource(address: string): IssueSource | undefined {
  const url = URL.canParse(address.trim()) ? new URL(address.trim()) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || /\s/.test(address.trim())) return undefined;
  return jiraSource(url) ?? gitHubSource(url);
}

function gitHubSource({ origin, hostname, pathname }: URL): IssueSource | undefined {
  const [, repository, number] = /^\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/(\d+)(?:\/|$)/.exec(pathname) ?? [];
  if (!number) return undefined;
  // GitHub Enterprise Server has its API under its own address.
  const api = /^(www\.)?github\.com$/.test(hostname) ? 'https://api.github.com' : `${origin}/api/v3`;
  return { tracker: 'GitHub', apiUrl: `${api}/repos/${repository}/issues/${number}` };
}

function jiraSource({ origin, hostname, pathname, searchParams }: URL): IssueSource | undefined {
  const key = searchParams.get('selectedIssue') ?? pathname.split('/').findLast(Boolean);
  const prefix = /^(.*?)\/(?:browse|projects|secure)\//.exec(pathname)?.[1];
  if (!key || !JIRA_KEY.test(key) || prefix === undefined) return undefined;
  // A server of one's own may live under a path, such as /jira. In the cloud such a path is only part of the page.
  const base = hostname.endsWith('.atlassian.net') ? origin : origin + prefix;
  return { tracker: 'Jira', apiUrl: `${base}/rest/api/2/issue/${key.toUpperCase()}?fields=summary,description` };
}

/** An issue's title and description as one report. No credentials are sent. */
export async function fetchIssue(address: string, signal?: AbortSignal): Promise<string> {
  const source = issueSource(address);
  if (!source) {
    const forms = 'github.com/owner/repository/issues/1 or jira.example.com/browse/KEY-1';
    throw new CulpritError('input', `That is not the address of an issue. Give one like ${forms}, or paste its text.`);
  }
  const answer = await download(source, signal);
  const parts =
    source.tracker === 'GitHub'
      ? [answer?.title, answer?.body]
      : [answer?.fields?.summary, answer?.fields?.description];
  if (typeof parts[0] !== 'string')
    throw failure(source, 'answered with something other than an issue, perhaps a sign-in page');
  return parts.filter((part) => part && typeof part === 'string').join('\n\n');
}

async function download(source: IssueSource, signal: AbortSignal | undefined): Promise<IssueAnswer | undefined> {
  const timeout = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const response = await fetch(source.apiUrl, {
    headers: {
      accept: source.tracker === 'GitHub' ? 'application/vnd.github+json' : 'application/json',
      'user-agent': 'culprit',
    },
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  }).catch((error: Error) => {
    signal?.throwIfAborted();
    throw failure(
      source,
      timeout.aborted ? 'did not answer in time' : `cannot be reached (${messageOf(error.cause ?? error)})`,
    );
  });
  if (!response.ok) throw failure(source, refusal(response));
  const answer = await response.json().catch(() => undefined);
  signal?.throwIfAborted();
  return answer;
}

function refusal({ status, headers }: Response): string {
  if (status === 429 || headers.get('x-ratelimit-remaining') === '0') return 'has had too many requests for now';
  if (status === 401 || status === 403) return 'wants a sign-in, and Culprit reads only public issues';
  return status === 404 || status === 410 ? 'has no such public issue' : `answered with status ${status}`;
}

function failure({ tracker, apiUrl }: IssueSource, cause: string): CulpritError {
  return new CulpritError('input', `${tracker} at ${new URL(apiUrl).host} ${cause}. Paste the issue's text instead.`);
}
