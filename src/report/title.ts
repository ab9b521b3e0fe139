import type { Line } from './cleaning/line';
import type { Trace } from './report';
import { printException } from './sections';
import { findFrames } from './traces/frames';
import { findExceptionHeading } from './traces/headings';
import type { TextPassage } from './traces/read-traces';
import { inTellingOrder } from './traces/telling-order';

/** The longest title that the common trackers allow. */
const MAX_TITLE_LENGTH = 256;
const MAX_LONE_TITLE_LENGTH = 120;
const LABEL =
  /^(?:[[【(](?:bug|issue|defect|jira|缺陷|[A-Z][A-Z\d]{1,20}-\d{1,7})[\]】)]:? {0,4}|bug(?: report)?: |#\d{1,7}:? )/i;
const ISSUE_KEY = /^[A-Z][A-Z\d]{1,20}-\d{1,7}:? /;

/**
 * Finds the title, and takes a tracker's labels off the line that holds it. A paste that starts with a trace or a log
 * gets its root cause, or else its first sentence.
 */
export function takeTitle(lines: Line[], passages: (TextPassage | Trace)[], traces: Trace[]): string {
  const written = passages.filter((passage) => !('line' in passage) || /\p{L}/u.test(passage.line.text));
  const [first] = written;
  const isFirstLineProse = first && 'line' in first && !first.line.log;
  const quotingTitle = isFirstLineProse && first.isWholeLine ? undefined : lineAboveProse(lines);
  if (quotingTitle) return quotingTitle;
  if (isFirstLineProse) {
    const unlabelled = first.line.text.trim().replace(LABEL, '').replace(LABEL, '');
    // Outside a heading, `MUG-100` is as likely to be the subject as an issue's key.
    const text = first.line.isHeading ? unlabelled.replace(ISSUE_KEY, '') : unlabelled;
    first.line = { ...first.line, text };
    const limit = written.length > 1 ? MAX_TITLE_LENGTH : MAX_LONE_TITLE_LENGTH;
    return first.isWholeLine && text.length <= limit ? text : firstSentence(text);
  }
  const exception = inTellingOrder(traces).find((trace) => trace.exceptionType);
  if (exception) return printException(exception).slice(0, MAX_TITLE_LENGTH);
  const rest = written.flatMap((passage) => ('line' in passage ? passage.line : []));
  const line = rest.find(({ log }) => !log) ?? rest.find(({ log }) => /^[WESF]/.test(log?.level ?? '')) ?? rest[0];
  if (line) return firstSentence(line.text.trim());
  const frame = inTellingOrder(traces)[0]?.frames[0];
  return frame ? `${frame.className.split('.').at(-1)}.${frame.methodName}` : '';
}

/** A short line that stands apart above the prose is the title, even if it quotes a frame or a log. */
function lineAboveProse(lines: Line[]): string | undefined {
  const start = lines.findIndex(({ text }) => text.trim());
  const [first, gap, ...following] = lines.slice(start, start + 6);
  const next = following.find(({ text }) => text.trim());
  if (!first || first.text.length > MAX_TITLE_LENGTH || gap?.text.trim() || !next || next.log) return undefined;
  const leadsIntoTrace = findFrames(next.text).length > 0 || (first.log && findExceptionHeading(next.text));
  return leadsIntoTrace ? undefined : first.text.trim();
}

function firstSentence(text: string): string {
  const start = text.slice(0, MAX_TITLE_LENGTH);
  const end = start.search(/(?<=.{12})(?<!\be\.g|\bi\.e)(?:[.!?]{1,3} |。)/);
  return (end < 0 ? start : start.slice(0, end)).trim();
}
