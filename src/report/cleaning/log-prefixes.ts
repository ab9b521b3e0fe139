import { findFrames, mentionsFrame } from '../traces/frames';
import type { Line } from './line';

const LEVELS =
  'TRACE|DEBUG|INFO|INFORMATION|NOTICE|WARN|WARNING|WARNUNG|ERROR|SEVERE|SCHWERWIEGEND|GRAVE|FATAL|CRITICAL|FINE|FINER|FINEST|警告|严重|信息';
const MONTH = '\\p{L}{3,9}\\.?';
const DATE = `\\d{2,4}[-/.]\\d\\d[-/.]\\d{2,4}|\\d\\d-\\d\\d|\\d\\d[- /]${MONTH}[- /]\\d{4}|(?:[A-Z][a-z]{2},? )?${MONTH} {1,2}\\d{1,2}(?:, \\d{4})?`;
const TIME = `\\d{1,2}:\\d\\d:\\d\\d(?:[.,:]\\d{1,9})?(?: ?[AP]M)?(?:Z| ?[+-]\\d\\d:?\\d\\d| (?:UTC|GMT|[A-Z]{1,2}[SDE]T)\\b)?`;

/** The parts of a prefix, in any order. A `sure` one shows that the line is from a log; the others only follow along. */
const PREFIX_PARTS = [
  {
    isSure: true,
    pattern: `\\[?(?:(?:${DATE})[T _:]{1,2})?${TIME}\\]?(?: [\\w.-]{1,60} [\\w./-]{1,60}\\[\\d{1,7}\\]:)?`,
  },
  { isSure: true, pattern: `[[*|-]{0,2} ?(?<level>${LEVELS})(?: {0,3}[\\]*]|:|(?= ))` },
  { isSure: true, pattern: '(?<level>[VDIWEF])/(?<logger>[\\w.$-]{1,80}) {0,20}(?:\\( {0,5}\\d{1,7}\\))?:' },
  { isSure: true, pattern: '\\d{1,7} {1,5}\\d{1,7} (?<level>[VDIWEF]) (?<logger>[\\w.$-]{1,80}) {0,20}:' },
  {
    isSure: true,
    pattern: '\\d{1,7}-\\d{1,7} {1,9}(?<logger>[\\w.$-]{1,80}) {1,40}[\\w.:-]{1,100} {1,40}(?<level>[VDIWEF]) ',
  },
  { isSure: true, pattern: '[\\w.-]{1,60}[-_]\\d{1,3} {1,30}\\||(?:stdout|stderr) [FP](?= )|##\\[\\w{1,10}\\]' },
  { isSure: true, pattern: '(?:time|ts)=\\S{8,40}|(?:level|lvl)=(?<level>[A-Za-z]{4,8})\\b' },
  { isSure: false, pattern: '\\[(?<logger>(?:[a-z]\\w{0,40}\\.){1,15}[A-Z][\\w$]{0,80})\\]' },
  { isSure: false, pattern: '\\[[^[\\]]{0,120}\\]|\\([\\w .:#-]{1,80}\\)|\\d{1,9}(?= {1,9}(?:---|\\[|[A-Z]{4}))' },
  {
    isSure: false,
    pattern:
      '(?<logger>(?:[a-z]\\w{0,40}\\.){1,15}[A-Z][\\w$]{0,80})(?<!Exception|Error)(?::\\d{1,6}|\\.(?<methodName>[a-z]\\w{0,80})(?= [^-(]))?(?= |$)',
  },
  { isSure: false, pattern: '(?<logger>[A-Z][\\w$]{1,80})(?::\\d{1,6})?(?= {1,40}[-:|] )' },
  { isSure: false, pattern: '(?:---|[-:|])(?= )|msg=' },
].map(({ isSure, pattern }) => ({ isSure, pattern: new RegExp(`[ \\t]{0,60}(?:${pattern})`, 'uy') }));
const MAX_PREFIX_PARTS = 14;
const MAX_PREFIX_LENGTH = 200;
const MAX_LEARNED_PREFIXES = 8;

/** Moves what loggers, containers, collectors and build servers put before a line into its `log`. */
export function withoutLogPrefixes(lines: Line[]): Line[] {
  const learned = prefixOfFrames(lines);
  const stripped = lines.map((line) => {
    const prefix = learned?.exec(line.text)?.[0];
    if (prefix === undefined) return withoutKnownPrefix(line);
    // A bullet or a line number does not make a line part of a log.
    const source = /[A-Za-z]|\d:\d/.test(prefix) ? { log: {} } : {};
    return withoutKnownPrefix({ ...line, text: line.text.slice(prefix.length), ...source });
  });
  stripped.forEach((line, index) => moveSourceToMessage(line, stripped[index + 1]));
  return stripped;
}

/** Whatever stands before several frames is a prefix, in any format, and the lines round them have it too. */
function prefixOfFrames(lines: Line[]): RegExp | undefined {
  const counts = new Map<string, number>();
  for (const { text } of lines) {
    const start = mentionsFrame(text) ? findFrames(text.slice(0, 1000))[0]?.start : undefined;
    const prefix = start !== undefined && start <= MAX_PREFIX_LENGTH ? text.slice(0, start).trim() : '';
    if (!/[\w|]/.test(prefix) || /Exception|Error\b/.test(prefix)) continue;
    const pattern = prefix
      .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
      .replace(/\d+|\s+/g, (run) => (run.trim() ? '\\d{1,20}' : '\\s{1,40}'));
    counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  }
  const repeated = [...counts].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]);
  const patterns = repeated.slice(0, MAX_LEARNED_PREFIXES).map(([pattern]) => pattern);
  patterns.sort((a, b) => b.length - a.length);
  return patterns.length > 0 ? new RegExp(`^\\s{0,40}(?:${patterns.join('|')})(?!\\w)`) : undefined;
}

function withoutKnownPrefix(line: Line): Line {
  const log: NonNullable<Line['log']> = {};
  let position = 0;
  let isFromLog = false;
  for (let count = 0; count < MAX_PREFIX_PARTS; count++) {
    const part = prefixPartAt(line.text, position);
    if (!part) break;
    isFromLog ||= part.isSure;
    position += part.match[0].length;
    const { level, logger, methodName } = part.match.groups ?? {};
    if (level) log.level ??= level.toUpperCase();
    if (logger) log.logger ??= logger;
    if (methodName) log.methodName ??= methodName;
    // After its logger and a separator, everything is the message, even if it starts with a bracket.
    if (log.logger && log.level && /^\s*[-:]$/.test(part.match[0])) break;
  }
  return isFromLog ? { ...line, text: line.text.slice(position), log } : line;
}

function prefixPartAt(text: string, position: number): { isSure: boolean; match: RegExpExecArray } | undefined {
  for (const { isSure, pattern } of PREFIX_PARTS) {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) return { isSure, match };
  }
  return undefined;
}

/** `java.util.logging` prints time, class and method on one line, and level and message on the next. */
function moveSourceToMessage(source: Line, message: Line | undefined): void {
  const methodName = source.text.trim();
  if (!source.log?.logger || source.log.level || !message?.log?.level || !/^[\w$<>]{0,100}$/.test(methodName)) return;
  message.log = { ...message.log, logger: source.log.logger, ...(methodName && { methodName }) };
  source.text = '';
}
