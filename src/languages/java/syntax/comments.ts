/** The comments of a file, in order. `starts` and `ends` are the offsets of what stands in their place. */
export interface Comments {
  starts: number[];
  ends: number[];
  originalStarts: number[];
  /** How much further on the text after each comment is in the original. */
  shifts: number[];
}

/** Text blocks, strings and characters. One that is not closed does not match. */
export const QUOTED =
  /"""[^"\\]*(?:(?:\\[^]|"(?!""))[^"\\]*)*"""|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'/;
const QUOTED_OR_COMMENT = new RegExp(`${QUOTED.source}|/[/*]`, 'g');

/** Leaves only the line breaks of each comment. Comments are half of much code, and the parser is slow to pass them. */
export function withoutComments(original: string): [string, Comments] {
  const comments: Comments = { starts: [], ends: [], originalStarts: [], shifts: [] };
  const parts: string[] = [];
  let copied = 0;
  let shift = 0;
  const pattern = QUOTED_OR_COMMENT;
  pattern.lastIndex = 0;
  while (pattern.test(original)) {
    const last = original[pattern.lastIndex - 1];
    if (last !== '/' && last !== '*') continue;
    const start = pattern.lastIndex - 2;
    const close = original.indexOf(last === '/' ? '\n' : '*/', start + 2);
    const end = close < 0 ? original.length : last === '/' ? close : close + 2;
    const filler = (last === '*' && lineBreaksIn(original.slice(start, end))) || ' ';
    parts.push(original.slice(copied, start), filler);
    comments.originalStarts.push(start);
    comments.starts.push(start - shift);
    shift += end - start - filler.length;
    comments.ends.push(end - shift);
    comments.shifts.push(shift);
    copied = pattern.lastIndex = end;
  }
  parts.push(original.slice(copied));
  return [parts.join(''), comments];
}

function lineBreaksIn(comment: string): string {
  let count = 0;
  for (let at = comment.indexOf('\n'); at >= 0; at = comment.indexOf('\n', at + 1)) count++;
  return '\n'.repeat(count);
}
