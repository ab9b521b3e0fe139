const JIRA_KEY = /^[a-z][a-z0-9_]*-\d+$/i;
/** The first segment of each of Jira's pages that shows an issue. What comes before is the server's own path. */
const JIRA_PAGE = /^(.*?)\/(?:browse|projects|secure|issues|servicedesk)(?:\/|$)/;
const BARE_HOST = /^(?:[\w-]+(?:\.[\w-]+)+(?::\d+)?|[\w-]+:\d+)\//;

export const GITHUB_API = 'https://api.github.com';

/** Where a tracker's API serves an issue. */
export interface IssueSource {
  tracker: 'GitHub' | 'Jira';
  apiUrl: string;
}

export function issueSource(address: string): IssueSource | undefined {
  const url = urlOf(address);
  return url && (jiraSource(url) ?? gitHubSource(url));
}

/** Browsers hide the scheme, mail programs add angle brackets, and GitHub has a short form. */
function urlOf(address: string): URL | undefined {
  const bare = address
    .trim()
    .replace(/^<(.*)>$/, '$1')
    .replace(/^([\w-]+\/[\w.-]+)#(\d+)$/, 'github.com/$1/issues/$2');
  const whole = BARE_HOST.test(bare) ? `https://${bare}` : bare;
  return /^https?:\/\/\S+$/i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
}

function gitHubSource(url: URL): IssueSource | undefined {
  const [, repository, number] = /^\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/(\d+)(?:\/|$)/.exec(url.pathname) ?? [];
  return number ? { tracker: 'GitHub', apiUrl: `${gitHubApi(url)}/repos/${repository}/issues/${number}` } : undefined;
}

function gitHubApi({ origin, hostname }: URL): string {
  if (/^(www\.)?github\.com$/.test(hostname)) return GITHUB_API;
  // GitHub Enterprise has its API beside its address in the cloud, and under it on a server of one's own.
  return hostname.endsWith('.ghe.com') ? `https://api.${hostname}` : `${origin}/api/v3`;
}

function jiraSource({ origin, hostname, pathname, searchParams }: URL): IssueSource | undefined {
  const key =
    searchParams.get('selectedIssue') ?? searchParams.get('issueKey') ?? pathname.split('/').findLast(Boolean);
  // In the cloud a path such as /jira is only part of the page.
  const prefix = hostname.endsWith('.atlassian.net') ? '' : JIRA_PAGE.exec(pathname)?.[1];
  if (!key || !JIRA_KEY.test(key) || prefix === undefined) return undefined;
  return { tracker: 'Jira', apiUrl: `${origin}${prefix}/rest/api/2/issue/${key.toUpperCase()}` };
}
