import type { Span } from '../../facts/layout';
import type { FileSyntax } from '../file-syntax';
import { replaceSpan } from './indentation';
import { indentationOf, marginAt } from './lines';
import { RefusedEdit } from './refused-edit';

/** The edit that needs no parse: replaces the one place where `search` stands. Undefined if there is none. */
export function replaceLines(
  text: string,
  search: string,
  replacement: string,
  syntax: FileSyntax,
): string | undefined {
  if (!search.trim()) throw new RefusedEdit('A SEARCH part is empty. Copy at least one line of the code into it.');
  const wholeLines = findLines(text, search);
  const spans = wholeLines.length > 0 ? wholeLines : findWithinLines(text, search.trim());
  const [span] = spans;
  if (!span) return undefined;
  if (spans.length > 1) {
    throw new RefusedEdit(`A SEARCH part matches ${spans.length} places. Add the lines around it to make it unique.`);
  }
  if (wholeLines.length === 0) return text.slice(0, span.start) + replacement.trim() + text.slice(span.end);
  if (!replacement) return text.slice(0, span.start) + text.slice(span.end + 1);
  if (syntax.isCode) return replaceSpan(text, span, replacement, syntax);
  // In a resource the indentation may be the fault, so it is only moved as far as the model moved what it quoted.
  const [quoted, real] = [indentationOf(search), marginAt(text, span.start)];
  const moved = replacement
    .split('\n')
    .map((line) => (line.trim() && line.startsWith(quoted) ? real + line.slice(quoted.length) : line));
  return text.slice(0, span.start) + moved.join('\n') + text.slice(span.end);
}

/** Models miscopy blanks and blank lines more than anything else, so neither counts. */
function findLines(text: string, search: string): Span[] {
  const [lines, wanted] = [filledLines(text), filledLines(search)];
  return lines.flatMap(({ start }, first) =>
    wanted.every(({ signs }, offset) => lines[first + offset]?.signs === signs)
      ? [{ start, end: lines[first + wanted.length - 1]!.end }]
      : [],
  );
}

function filledLines(text: string): (Span & { signs: string })[] {
  return [...text.matchAll(/[^\n]+/g)]
    .map(({ index, 0: line }) => ({ start: index, end: index + line.length, signs: line.replace(/\s+/g, '') }))
    .filter(({ signs }) => signs);
}

function findWithinLines(text: string, search: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(search); start >= 0; start = text.indexOf(search, start + 1)) {
    spans.push({ start, end: start + search.length });
  }
  return spans;
}
