import { IDENTIFIER } from '../identifiers';
import type { ThreadState } from '../report';

export type ExceptionLink = 'cause' | 'wrapper' | 'suppressed';

/** The line that a trace starts with. */
export interface ExceptionHeading {
  /** How it hangs on the exception printed before it. */
  link?: ExceptionLink;
  type: string;
  message: string;
  /** Where it starts in its line. */
  start: number;
  /** No word stands before it. */
  startsLine: boolean;
  /** It is an exception even if no frame follows. */
  isSure: boolean;
}

const LINKS: Record<string, ExceptionLink> = { c: 'cause', i: 'cause', r: 'cause', w: 'wrapper', s: 'suppressed' };
const LINK = '[Cc]aused [Bb]y|Wrapped by|Suppressed|[Rr]oot [Cc]ause|Inner exception';
const LINK_ALONE = new RegExp(`^(?:${LINK}):?$`);
const PACKAGE = '(?:[a-z][\\w$]{0,60}\\.){1,20}';
const SIMPLE_NAME = `[A-Z\\u00c0-\\u1fff\\u3040-\\ud7ff][${IDENTIFIER}]{0,150}`;
const INTRODUCED = new RegExp(
  `(?:Exception in thread "[^"]{0,200}" |(?:Fatal|Non-fatal|Unhandled) [Ee]xception: |(?<link>${LINK}):? {1,4})(?<type>${PACKAGE}${SIMPLE_NAME}|[A-Z]\\w{0,150}(?:Exception|Error))`,
);
const NAMED_AS_EXCEPTION = new RegExp(
  `(?<![\\w$.])(?<type>(?:${PACKAGE})?(?:[A-Z][\\w$]{0,150})?(?:Exception|Error|Throwable|Failure|Fault))(?=:|\\s{0,8}$)`,
);
const ANY_CLASS = new RegExp(`^\\s{0,40}(?<type>${PACKAGE}${SIMPLE_NAME})(?=:|\\s{0,8}$)`);

/** The link that a line holds by itself: wrapping may have parted it from its exception, and Tomcat always does. */
export function findLoneLink(text: string): ExceptionLink | undefined {
  return LINK_ALONE.test(text) ? LINKS[text.charAt(0).toLowerCase()] : undefined;
}

export function findExceptionHeading(text: string): ExceptionHeading | undefined {
  const named = NAMED_AS_EXCEPTION.exec(text);
  const isBareWord = /^(?:Exception|Error|Throwable|Failure|Fault)$/.test(named?.[0] ?? '');
  const match = INTRODUCED.exec(text) ?? ANY_CLASS.exec(text) ?? (isBareWord ? null : named);
  if (!match) return undefined;
  const { link, type = '' } = match.groups ?? {};
  const message = text.slice(match.index + match[0].length).replace(/^\s*:/, '');
  return {
    link: LINKS[link?.[0]?.toLowerCase() ?? ''],
    type,
    message: message.trim(),
    start: match.index,
    startsLine: !/\p{L}/u.test(text.slice(0, match.index)),
    isSure: match[0].trim() !== type || (/(?:Exception|Error)$/.test(type) && type.includes('.')),
  };
}

export interface ThreadHeading {
  name: string;
  state?: ThreadState;
  /** The exception at which a debugger stopped the thread. */
  exceptionType?: string;
}

const THREAD_HEADINGS = [
  /^"(?<name>[^"]{1,200})"(?::$|$| {0,2}(?:#\d|@\d|daemon|prio=|os_prio=|[Ii]d=|tid=|- Thread|virtual|J9VM|in group))/,
  /^(?:Daemon )?(?:System )?Thread \[(?<name>.{1,200}?)\] \((?:Suspended|Running|Stepping)/,
  /^#\d{1,9} "(?<name>[^"]{0,200})"/,
  /^Thread (?<name>\d{1,9}): \(state = /,
  /^--- (?:\d{1,20} \w{1,10} \([\d.,]{1,7}%\), )?\d{1,12} samples?$/,
];

export function findThreadHeading(text: string): ThreadHeading | undefined {
  for (const pattern of THREAD_HEADINGS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const exceptionType = /\((?:uncaught )?exception ([\w$.]{1,200})\)/.exec(text)?.[1];
    return { name: match.groups?.name ?? '', state: threadStateIn(text.slice(match[0].length)), exceptionType };
  }
  return undefined;
}

export function threadStateIn(text: string): ThreadState | undefined {
  if (/BLOCKED|Blocked|waiting for monitor|waiting to lock|wait for .{0,80}(?:Reentrant\w{0,9}Lock)/.test(text))
    return 'blocked';
  if (/RUNNABLE|RUNNING|runnable/.test(text)) return 'running';
  return /WAITING|Object\.wait|waiting on|sleeping/.test(text) ? 'waiting' : undefined;
}
