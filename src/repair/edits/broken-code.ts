import { indentationOf, lineStartAt, maskText, type Span } from './java-text';

/** A line with a type or modifier, then a name and a parenthesis, and no semicolon: the start of a method. */
const HEADER =
  /^[ \t]*(?!(?:return|new|else|throw|case|yield|assert|do)\b)([\w@<][\w@<>[\],.? \t]*[ \t]([\w$]+)[ \t]*\()(?=[^;\n]*(?:\{|$))/gm;

/** The methods of a file as a person would find them. The parser loses some after an open string or a missing brace. */
export function methodHeaders(text: string): { name: string; start: number }[] {
  return [...maskText(text).matchAll(HEADER)].map(({ index, 0: whole, 1: header, 2: name }) => ({
    name: name!,
    start: index + whole.length - header!.length,
  }));
}

/**
 * Where a method of a broken file may end, the likeliest first. With a brace too few or too many its indentation
 * knows better than the parser, whose end is not offered if it takes the next method in.
 */
export function possibleEnds(text: string, { start, end }: Pick<Span, 'start'> & Partial<Span>): number[] {
  const marginAt = (offset: number): number => indentationOf(text.slice(lineStartAt(text, offset))).length;
  const next = methodHeaders(text).find(
    (header) => header.start > text.indexOf('{', start) && marginAt(header.start) <= marginAt(start),
  );
  const byParser = end !== undefined && end <= (next?.start ?? Infinity) ? [end] : [];
  return [endByIndentation(text, start), ...byParser];
}

function endByIndentation(text: string, start: number): number {
  const margin = indentationOf(text.slice(lineStartAt(text, start))).length;
  const body = Math.max(start, text.indexOf('{', start));
  const [opening, ...lines] = maskText(text).slice(body).split('\n');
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
