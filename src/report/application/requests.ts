import type { ReportedRequest } from '../report';

const VERBS = 'GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS';
const HOST = String.raw`https?://[\w.:@[\]{}$-]{1,200}|(?:localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d{2,5})?|[\w.-]{1,100}:\d{2,5}`;
/** `{{baseUrl}}` in Postman, and `$HOST` in a shell. */
const HOST_VARIABLE = String.raw`\{\{?\w{1,40}\}\}?|\$\{?\w{1,40}\}?`;
/** Chinese goes on after a path without a space, so other letters count only as a whole value. */
const PATH = String.raw`/(?:[\w/.~%:;=&?+*@{}$!-]|,(?=\d|asc|desc)|<\w{1,40}>|(?<=[/=])\p{L}{1,40}){0,1000}`;
const TARGET = new RegExp(
  String.raw`(?<![\w/.<*~}$-]|file:)(?:(?<host>${HOST})|${HOST_VARIABLE}|(?<=\b(?:${VERBS}) |No static resource )(?<first>[a-z][\w-]{0,80}))?(?<path>${PATH})`,
  'gu',
);
/** `POST /x`, `POST "/x"`, `[POST] to [/x]`, `POST request for "/x"`, `method=POST path=/x`. */
const VERB_BEFORE = new RegExp(String.raw`\b(${VERBS})\b[^/.\n]{0,24}$`);
const SMALL_VERB_BEFORE = new RegExp(String.raw`\b(${VERBS}) {1,3}["'\`]?$`, 'i');
/** A browser's network tab, a JSON record, Spring's 405, and `/x (POST)`. */
const VERB_AFTER = new RegExp(
  String.raw`^(?:[^/]{0,80}?(?:[Mm]ethod|请求方式|请求方法)\W{1,6}|\W{1,3}(?:(?:with|via|using|as) (?:an? )?)?)(${VERBS})\b(?! {1,3}["/h])`,
);
const IN_ERROR_RESPONSE = /"status" ?: ?[45]\d\d\b.*"(?:path|instance)" ?: ?"$/;
const SERVED = /^ HTTP\/[\d.]{1,3}"? [23]\d\d\b/;
/** A link to read is no request to the application. */
const READING_SITE =
  /github|gitlab\.com|stackoverflow|wikipedia|\/\/(?:docs?|issues|bugs|jira)\.|\.apache\.org|w3\.org/;
const CONTEXT = 600;
const MAX_REQUESTS = 40;

/** What may be requests: only the workspace's routes can tell. Of an access log, the failed ones are kept. */
export function findRequests(written: string): ReportedRequest[] {
  const text = written.replace(/ [\\^`]\n/g, ' ');
  const [failed, served] = [new Map<string, ReportedRequest>(), new Map<string, ReportedRequest>()];
  for (const { 0: whole, index, groups = {} } of text.matchAll(TARGET)) {
    const { host = '', first } = groups;
    const before = text.slice(Math.max(0, index - CONTEXT), index).replace(/^[^]*\n/, '');
    const after = text.slice(index + whole.length, index + whole.length + CONTEXT);
    if (/(?:Referer|Origin): ?$|" \d{3} [\d-]+ "$/i.test(before.slice(-40))) continue;
    const verb = verbOf(before, after);
    const path = `${first ? `/${first}` : ''}${groups.path}`.replace(/[.,:;!?]+$/, '').replace(/<(\w+)>/g, '{$1}');
    if (!verb && (READING_SITE.test(host) || !/^\/[\w{]/.test(path))) continue;
    const requests = SERVED.test(after) ? served : failed;
    const address = (host && !host.includes('//') ? 'http://' : '') + host + path;
    requests.set(`${verb} ${address.replace(/(?<=[/=])\d+\b/g, '0')}`, {
      ...(verb && { verb }),
      path: address,
      ...(IN_ERROR_RESPONSE.test(before) && { hasFailed: true }),
    });
    if (failed.size >= MAX_REQUESTS) break;
  }
  const hasFailedOne = [...failed.values()].some(({ verb }) => verb);
  return [...failed.values(), ...(hasFailedOne ? [] : served.values())].slice(0, MAX_REQUESTS);
}

function verbOf(before: string, after: string): string | undefined {
  const curl = before.lastIndexOf('curl ');
  if (curl >= 0) return verbOfCurl(`${before.slice(curl)} ${after.split('\n')[0]}`);
  const near = before.slice(-40);
  return (VERB_BEFORE.exec(near) ?? SMALL_VERB_BEFORE.exec(near) ?? VERB_AFTER.exec(after))?.[1]?.toUpperCase();
}

function verbOfCurl(command: string): string {
  const given = /\s(?:-[a-zA-Z]{0,4}X|--request)[ ='"]{0,3}([A-Za-z]{3,7})/.exec(command)?.[1];
  if (given) return given.toUpperCase();
  if (/\s(?:-G|--get)\b/.test(command)) return 'GET';
  if (/\s(?:-T|--upload-file)\b/.test(command)) return 'PUT';
  return /\s(?:-[dF]|--data|--form|--json)\b/.test(command) ? 'POST' : 'GET';
}
