import { CulpritError } from '../../protocol/errors';
import { issueSource, type IssueSource } from '../../protocol/issue-address';
import { canTakeToken, requestJson, SignInNeeded } from './tracker-request';

const COMMENTS_PER_PAGE = 100;
const MOST_COMMENT_PAGES = 3;
/** An earlier result would make its own suspects look named by the report. */
const OWN_COMMENT = 'Located by Culprit';

/** One way to a token for this tracker. It is asked only after the tracker has refused. */
export type TokenSource = (source: IssueSource, refusal: SignInNeeded) => Promise<string | undefined>;

export interface IssueRequest {
  tokenSources?: TokenSource[];
  signal?: AbortSignal;
  warn?(message: string): void;
}

type Access = IssueRequest & { token?: string };

interface Comment {
  body?: unknown;
  user?: { type?: unknown };
  author?: { accountType?: unknown };
}

/** An issue's title, description and comments as one report. No token is sent for an issue that needs none. */
export async function fetchIssue(address: string, request: IssueRequest = {}): Promise<string> {
  const source = issueSource(address);
  if (!source) {
    const forms = 'github.com/owner/repository/issues/1 or jira.example.com/browse/KEY-1';
    throw new CulpritError('input', `That is not the address of an issue. Give one like ${forms}, or paste its text.`);
  }
  const untried = canTakeToken(source) ? [...(request.tokenSources ?? [])] : [];
  for (let token: string | undefined; ;) {
    try {
      const parts = await (source.tracker === 'GitHub' ? readGitHub : readJira)(source, { ...request, token });
      return parts.filter((part) => part && typeof part === 'string').join('\n\n');
    } catch (error) {
      if (!(error instanceof SignInNeeded)) throw error;
      token = undefined;
      while (!token && untried.length > 0) token = await untried.shift()?.(source, error);
      if (!token) throw error;
    }
  }
}

async function readGitHub(source: IssueSource, access: Access): Promise<unknown[]> {
  const issue = (await requestJson(source, '', access)) as {
    title?: unknown;
    body?: unknown;
    comments?: number;
  } | null;
  if (typeof issue?.title !== 'string') throw notAnIssue(source);
  const total = issue.comments ?? 0;
  const comments: Comment[] = [];
  const pages = Math.min(MOST_COMMENT_PAGES, Math.ceil(total / COMMENTS_PER_PAGE));
  for (let page = 1; page <= pages; page++) {
    const query = `/comments?per_page=${COMMENTS_PER_PAGE}&page=${page}`;
    // The issue is worth having without them.
    const answer = await requestJson(source, query, access).catch(() => access.signal?.throwIfAborted());
    if (!Array.isArray(answer)) break;
    comments.push(...answer);
  }
  return [issue.title, issue.body, ...commentTexts(comments, total, access)];
}

async function readJira(source: IssueSource, access: Access): Promise<unknown[]> {
  const issue = (await requestJson(source, '?fields=summary,description,comment', access)) as {
    fields?: { summary?: unknown; description?: unknown; comment?: { comments?: Comment[]; total?: number } };
  } | null;
  const { summary, description, comment } = issue?.fields ?? {};
  if (typeof summary !== 'string') throw notAnIssue(source);
  return [summary, description, ...commentTexts(comment?.comments ?? [], comment?.total ?? 0, access)];
}

/** What people wrote. Bots add build results and reminders, which say nothing of the fault. */
function commentTexts(comments: Comment[], total: number, { warn }: Access): unknown[] {
  if (comments.length < total) warn?.(`Only ${comments.length} of the issue's ${total} comments could be read.`);
  return comments
    .filter(({ user, author }) => user?.type !== 'Bot' && author?.accountType !== 'app')
    .map(({ body }) => body)
    .filter((body) => !String(body).includes(OWN_COMMENT));
}

function notAnIssue(source: IssueSource): SignInNeeded {
  return new SignInNeeded(source, 'answered with something other than an issue, perhaps a sign-in page');
}
