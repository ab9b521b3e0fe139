import { hasSourceEnding } from '../languages/endings';
import type { ReportKind } from '../protocol/evidence';
import { findParts } from './application/parts';
import { findRequests } from './application/requests';
import { cleanLines } from './cleaning/clean-lines';
import { checkReportText } from './decode-report';
import { findLocations, WEB_ADDRESS } from './locations';
import { findNames } from './names';
import { findNullPointers } from './null-pointers';
import type { Location, Name, Report, Trace } from './report';
import { logLinesOf, sectionsOf, type Section } from './sections';
import { takeTitle } from './title';
import { readTraces } from './traces/read-traces';

const QUOTED =
  /"([^"\n]{2,300})"|(?<!\w)'([^'\n]{2,300})'(?!\w)|`([^`\n]{2,300})`|[「『【«]([^」』】»\n]{2,300})[」』】»]/g;

/** Reads any pasted text, in time linear in its length. Throws an input error if it is too large, binary or empty. */
export function readReport(pasted: string): Report {
  checkReportText(pasted);
  const lines = cleanLines(pasted);
  const { traces, passages } = readTraces(lines);
  const title = withoutAddresses(takeTitle(lines, passages, traces));
  const sections = sectionsOf(passages);
  const textsOf = (...kinds: Section['kind'][]): string[] =>
    sections.filter(({ kind }) => kinds.includes(kind)).map((section) => section.lines.join('\n'));

  const prose = withoutAddresses(textsOf('prose').join('\n'));
  const codeSamples = textsOf('code');
  const code = codeSamples.join('\n');
  const text = withoutAddresses(textsOf('prose', 'code', 'log', 'trace').join('\n'));
  const printedMessages = traces.flatMap(({ frames, message }) => (frames.length > 0 && message) || []);
  const names = findNames({
    title,
    prose: prose.startsWith(title) ? prose.slice(title.length) : prose,
    code: code.replace(WEB_ADDRESS, ''),
    message: withoutAddresses([...new Set(printedMessages), ...textsOf('log')].join('\n')),
  });
  const locations = findLocations(textsOf('prose', 'code', 'log').join('\n'));
  const messages = new Set(traces.flatMap(({ message }) => message ?? []));
  const besideFrames = [...textsOf('prose', 'code', 'log'), ...messages].join('\n');
  return {
    kind: kindOf(traces, names, locations),
    title,
    prose,
    codeSamples,
    text,
    traces,
    names,
    quotedStrings: quotedStringsIn(`${prose}\n${code}`),
    logLines: logLinesOf(passages),
    nullPointers: findNullPointers(text),
    locations,
    requests: findRequests(besideFrames),
    parts: findParts(withoutAddresses(besideFrames)),
  };
}

function withoutAddresses(text: string): string {
  return text.replace(WEB_ADDRESS, '').trim();
}

function quotedStringsIn(text: string): string[] {
  return [...new Set([...text.matchAll(QUOTED)].map((match) => match.slice(1).find(Boolean) ?? ''))];
}

function kindOf(traces: Trace[], names: Name[], locations: Location[]): ReportKind {
  if (traces.some(({ frames }) => frames.length > 0)) return 'trace';
  // `Node.js` is no file.
  const isLocated = locations.some(({ path, startLine }) => startLine !== undefined || hasSourceEnding(path));
  return isLocated || names.some(({ isPlainWord }) => !isPlainWord) ? 'code' : 'prose';
}
