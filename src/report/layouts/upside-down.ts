import type { Line } from '../cleaning/line';
import type { Frame } from '../report';
import { findFrames } from '../traces/frames';
import { findExceptionHeading } from '../traces/headings';

/** What a line is to a trace. An `outermost` frame starts a thread; `omitted` stands for a wrapper's frames. */
type Part = 'heading' | 'linked' | 'outermost' | 'frame' | 'omitted' | undefined;

const OMITTED = /^\s{0,40}\.\.\. ?\d{1,6} (?:more|common frames omitted)\s{0,8}$/;
/** How far an exception's message may keep it from its frames. */
const MAX_MESSAGE_LINES = 80;
const SHORT_MESSAGE_LINES = 10;

/** A log viewer that lists the newest line first shows a trace from its outermost frame up to its heading. */
export function withTracesUpright(lines: Line[]): Line[] {
  const parts = lines.map(partOf);
  const upright = [...lines];
  let waitingHeading = -Infinity;
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    if (!parts[start]) continue;
    while (parts[end]) end++;
    const isAwaited = start - waitingHeading <= MAX_MESSAGE_LINES;
    if (!isAwaited && startsFromTheOutside(parts, start)) end = pastMessages(parts, end);
    const block = parts.slice(start, end);
    const mayEndOneAndStartAnother = isAwaited || parts.slice(end, end + SHORT_MESSAGE_LINES).find(Boolean) === 'frame';
    if (isUpsideDown(block, mayEndOneAndStartAnother)) {
      for (let index = start; index < end; index++) upright[index] = lines[start + end - 1 - index] as Line;
      waitingHeading = -Infinity;
    } else waitingHeading = isHeading(block.at(-1)) ? end : -Infinity;
  }
  return upright;
}

function startsFromTheOutside(parts: Part[], start: number): boolean {
  return (parts[start] === 'omitted' || parts[start] === 'outermost') && parts[start + 1] === 'frame';
}

/** Upside down, the further lines of a message stand between a trace's frames and its heading. */
function pastMessages(parts: Part[], endOfBlock: number): number {
  let end = endOfBlock;
  while (parts[end - 1] === 'frame') {
    const gap = parts.slice(end, end + MAX_MESSAGE_LINES).findIndex(Boolean);
    if (gap < 0 || !isHeading(parts[end + gap])) break;
    end += gap;
    while (parts[end]) end++;
  }
  return end;
}

/** Frames with a heading under them may also be the end of one upright trace and the start of the next. */
function isUpsideDown(block: Part[], mayEndOneAndStartAnother: boolean): boolean {
  const [first, last] = [block[0], block.at(-1)];
  const beforeLast = block.at(-2);
  if (isHeading(first) || !isHeading(last) || beforeLast === 'omitted') return false;
  if (first === 'omitted') return true;
  if (first === 'outermost') return beforeLast !== 'outermost' || !mayEndOneAndStartAnother;
  return last === 'heading' && beforeLast !== 'outermost' && !mayEndOneAndStartAnother;
}

function isHeading(part: Part): boolean {
  return part === 'heading' || part === 'linked';
}

function partOf({ text }: Line): Part {
  const heading = /Exception|Error|Caused by/.test(text) ? findExceptionHeading(text) : undefined;
  if (heading?.isSure && heading.startsLine) return heading.link ? 'linked' : 'heading';
  if (OMITTED.test(text)) return 'omitted';
  const [found, another] = findFrames(text);
  if (!found || another || found.isSummary || /\p{L}/u.test(text.slice(0, found.start))) return undefined;
  return startsThread(found.frame) ? 'outermost' : 'frame';
}

function startsThread({ className, methodName }: Frame): boolean {
  return methodName === 'main' || (methodName === 'run' && /(?:^|\.)(?:Virtual|Handler)?Thread$/.test(className));
}
