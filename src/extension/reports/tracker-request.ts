import { CulpritError, messageOf } from '../../protocol/errors';
import type { IssueSource } from '../../protocol/issue-address';

const TIMEOUT_MILLISECONDS = 30_000;
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

/** A refusal that a token may overcome. Trackers answer for a private issue as for a missing one. */
export class SignInNeeded extends CulpritError {
  constructor(source: IssueSource, cause: string) {
    super('input', failureText(source, cause));
  }
}

/** Anyone on the way could read a token that went unencrypted to another machine. */
export function canTakeToken({ apiUrl }: IssueSource): boolean {
  const { protocol, hostname } = new URL(apiUrl);
  return protocol === 'https:' || LOOPBACK.test(hostname);
}

/**
 * The JSON at an issue's address with `suffix` added, or undefined if the answer is not JSON.
 * `fetch` drops the token for good at the first redirect to another scheme, host or port.
 */
export async function requestJson(
  source: IssueSource,
  suffix: string,
  { token, signal }: { token?: string; signal?: AbortSignal },
): Promise<unknown> {
  const timeout = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  try {
    const response = await fetch(source.apiUrl + suffix, {
      headers: {
        accept: source.tracker === 'GitHub' ? 'application/vnd.github+json' : 'application/json',
        'user-agent': 'culprit',
        ...(token && { authorization: authorization(token) }),
      },
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const body = await response.text();
    if (!response.ok) throw refusal(source, response);
    return JSON.parse(body);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof CulpritError) throw error;
    if (error instanceof SyntaxError) return undefined;
    const cause = messageOf((error as Error).cause ?? error);
    const text = failureText(source, timeout.aborted ? 'did not answer in time' : `cannot be reached (${cause})`);
    throw new CulpritError('input', text);
  }
}

/** Jira Cloud takes `e-mail:token`, and the others a token alone. The error for a bad header would quote it. */
function authorization(token: string): string {
  if (token.includes(':')) return `Basic ${Buffer.from(token).toString('base64')}`;
  return `Bearer ${token.replace(/[^!-~]/g, '')}`;
}

function refusal(source: IssueSource, { status, headers }: Response): CulpritError {
  if (status === 429 || headers.get('x-ratelimit-remaining') === '0') {
    return new SignInNeeded(source, 'has had too many requests for now');
  }
  if (status === 401 || status === 403) return new SignInNeeded(source, 'wants a sign-in that may read this issue');
  if (status === 404) return new SignInNeeded(source, 'has no such issue, or it is private');
  return new CulpritError('input', failureText(source, `answered with status ${status}`));
}

function failureText({ tracker, apiUrl }: IssueSource, cause: string): string {
  return `${tracker} at ${new URL(apiUrl).host} ${cause}. You can paste the issue's text instead.`;
}
