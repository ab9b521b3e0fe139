import { findFrames } from '../traces/frames';
import type { Line } from './line';

const MAX_FRAME_LENGTH = 400;
const MAX_PARTS_OF_A_FRAME = 8;
const UNFINISHED_FRAME = /(?:^|[\s)\]])at(?: {1,4}[^\s(]{1,300} ?(?:\([^()]{0,100})?)?$/;
const UNFINISHED_NAME = /^\s{0,40}[a-z]{2,20}\.[a-z][\w$.<>]{1,300}(?<!Exception|Error)$/;
const UNFINISHED_LOCATION = /\.[\w$<>]{1,100}\([\w$.:]{0,100}$/;

function endsInFrame(text: string): boolean {
  const end = text.trimEnd().slice(-MAX_FRAME_LENGTH);
  return (
    !end.endsWith(')') && [UNFINISHED_FRAME, UNFINISHED_NAME, UNFINISHED_LOCATION].some((start) => start.test(end))
  );
}

/** A terminal cuts every long line at one column. Where frames show that column, all the cuts are mended. */
export function joinTerminalWraps(lines: string[]): string[] {
  const cut = lines.filter((line) => line.length >= 30 && endsInFrame(line) && !line.trimEnd().endsWith(' at'));
  if (cut.length < 2) return lines;
  for (const tab of [' ', ' '.repeat(8)]) {
    const widthOf = (line: string): number => line.replaceAll('\t', tab).length;
    const column = widthOf(cut[0] ?? '');
    if (cut.filter((line) => widthOf(line) === column).length < Math.max(2, cut.length * 0.8)) continue;
    const isCut = (line: string, next = ''): boolean => widthOf(line) === column && !/^\s{1,20}at |^$/.test(next);
    return lines
      .map((line, index) => (isCut(line, lines[index + 1]) ? line : `${line}\n`))
      .join('')
      .split('\n');
  }
  return lines;
}

/** Mends each frame that a mail client or an editor broke, after `at` or in the middle of a name. */
export function joinBrokenFrames(lines: Line[]): Line[] {
  const joined: Line[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Line;
    const parts = [line.text];
    // The line that ends one frame may begin the next.
    let end = line.text;
    while (endsInFrame(end)) {
      const rest = restOfFrame(end, lines.slice(index + 1, index + MAX_PARTS_OF_A_FRAME));
      if (!rest) break;
      parts.push(withoutWrapMark(parts.pop() ?? ''), rest.text);
      end = rest.text;
      index += rest.lineCount;
    }
    joined.push(parts.length > 1 ? { ...line, text: parts.join('') } : line);
  }
  return joined;
}

function withoutWrapMark(text: string): string {
  return text.trimEnd().replace(/\\$/, '');
}

function restOfFrame(broken: string, following: Line[]): { text: string; lineCount: number } | undefined {
  const start = withoutWrapMark(broken).slice(-MAX_FRAME_LENGTH);
  // "Look at this" is no broken frame, though a frame may follow it.
  if (/\w at [^\s.]{1,300}$/.test(start) && !/\d at \S{1,300}$/.test(start)) return undefined;
  let text = /(?:^|\W)at$|\((?:Native|Unknown)$/.test(start) ? ' ' : '';
  for (const [index, line] of following.entries()) {
    const part = line.text.trim();
    // What starts like the broken line is the next frame.
    if (/^at(?:\s|$)/.test(part) || (part.length > 8 && start.trim().startsWith(part.slice(0, 6)))) return undefined;
    text += part;
    if (!part.includes(')')) {
      if (part.includes(' ')) return undefined;
      continue;
    }
    const frames = findFrames(start + text.slice(0, MAX_FRAME_LENGTH));
    const spansTheBreak = frames.some((found) => found.start < start.length && found.end > start.length);
    return spansTheBreak ? { text, lineCount: index + 1 } : undefined;
  }
  return undefined;
}
