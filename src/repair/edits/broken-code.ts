import type { Span } from '../../facts/layout';
import { indentationOf, marginAt } from './lines';

/* The parser loses methods after an open string or a missing brace. These go by the layout, as a person would. */

/** The lines at which a method starts like the written one, up to its parameters. Both texts are masked. */
export function startsLike(text: string, written: string): number[] {
  const squeezed = (line: string): string => line.replace(/\s+/g, '');
  const opening = /^[ \t]*[^@\s].*?\(/m.exec(written)?.[0];
  const lines = [...text.matchAll(/\S.*/g)];
  return lines.flatMap(({ 0: line, index }) => (opening && squeezed(line).startsWith(squeezed(opening)) ? index : []));
}

/**
 * Where a method of a broken file may end, the likeliest first. With a brace too few or too many its indentation
 * knows better than the parser, whose end is not offered if it takes the next declaration in. The text is masked.
 */
export function possibleEnds(text: string, { start, end }: Pick<Span, 'start'> & Partial<Span>): number[] {
  const margin = marginAt(text, start).length;
  const body = Math.max(start, text.indexOf('{', start));
  const [, ...lines] = text.slice(body, end).split('\n');
  const takesNextIn = lines.some(
    (line) => indentationOf(line).length <= margin && /^\s*[\w@<].*\w\s+\w+\s*\(/.test(line),
  );
  return [endByIndentation(text, body, margin), ...(end === undefined || takesNextIn ? [] : [end])];
}

function endByIndentation(text: string, body: number, margin: number): number {
  const [opening, ...lines] = text.slice(body).split('\n');
  let end = body + opening!.trimEnd().length;
  let offset = body + opening!.length + 1;
  for (const line of lines) {
    const depth = line.trim() ? indentationOf(line).length - margin : undefined;
    if (depth === 0 && line.trim() === '}') return offset + line.trimEnd().length;
    if (depth !== undefined && depth <= 0) break;
    if (depth !== undefined) end = offset + line.trimEnd().length;
    offset += line.length + 1;
  }
  return end;
}
