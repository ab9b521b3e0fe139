import type { Report } from '../report';

const HEADERS = String.raw`accept(?:-\w{1,20})?|authorization|cache-control|connection|content-(?:type|length)|cookie|date|dnt|host|keep-alive|origin|pragma|priority|referer|sec-[\w-]{1,40}|transfer-encoding|user-agent|vary|x-(?:requested-with|content-type-options|frame-options|xss-protection)`;
const WRAPPINGS = [
  String.raw`(?:-H|--header) {1,3}(?:'(?:${HEADERS}):[^'\n]{0,2000}'|"(?:${HEADERS}):[^"\n]{0,2000}")`,
  String.raw`^[<> \t]{0,8}(?:${HEADERS}): .{0,2000}`,
  String.raw`\bcurl\b|--(?:location|request|data(?:-\w{1,10})?|compressed|insecure)\b|\bHTTP\/[\d.]{1,3}|"Mozilla\/[^"\n]{0,300}"`,
  // Spring's error response and its error page
  String.raw`"(?:timestamp|status|error)" ?: ?(?:"[^"\n]{0,60}"|\d{1,15})|"path" ?:`,
  String.raw`Whitelabel Error Page|This application has no explicit mapping for \/error, so you are seeing this as a fallback|There was an unexpected error \(type=[\w ]{1,40}, status=\d{3}\)`,
  'Internal Server Error',
];
const WRAPPING = new RegExp(WRAPPINGS.join('|'), 'gim');

/** Takes off what any request and any error response has. Those words would point to the code that writes headers. */
export function withoutHttpWrapping(report: Report): Report {
  const bare = (text: string): string => text.replace(WRAPPING, ' ');
  const [prose, codeSamples] = [bare(report.prose), report.codeSamples.map(bare)];
  const written = [prose, ...codeSamples].join('\n');
  const text = bare(report.text);
  return {
    ...report,
    title: bare(report.title),
    prose,
    codeSamples,
    text,
    names: report.names.filter(({ name }) => text.includes(name)),
    quotedStrings: report.quotedStrings.filter((quoted) => written.includes(quoted)),
    logLines: report.logLines.map((line) => ({ ...line, message: bare(line.message) })),
  };
}
