import { diffArrays } from 'diff';
import type { Span } from '../../facts/layout';
import type { FileSyntax } from '../file-syntax';
import { indentationOf, lineStartAt } from './lines';

const TAB_WIDTH = 4;

interface Line {
  text: string;
  content: string;
  width: number;
  /** Braces open at its start. */
  depth: number;
  /** Blanks in a text block are part of its value. */
  inTextBlock: boolean;
}

/**
 * Puts a model's `code` in place of a span. Lines that it only repeats stay as they were, byte for byte, and the
 * others are indented the way the file is, whatever the model's own habit.
 */
export function replaceSpan(text: string, { start, end }: Span, code: string, syntax: FileSyntax): string {
  const lineStart = lineStartAt(text, start);
  const lead = text.slice(lineStart, start);
  const margin = indentationOf(text.slice(lineStart, end));
  const old = margin + text.slice(start, end).replace(/^[ \t]+/, '');
  const laidOut = layOut(code, { old, margin, step: indentationStep(text) }, syntax);
  return text.slice(0, lineStart) + (lead.trim() ? lead + laidOut.trimStart() : laidOut) + text.slice(end);
}

/** Adds `code` on lines of its own at `offset`, which is at the end of a line. */
export function insertLines(text: string, offset: number, code: string, margin: string, syntax: FileSyntax): string {
  const laidOut = layOut(code, { old: '', margin, step: indentationStep(text) }, syntax);
  return `${text.slice(0, offset)}\n${laidOut}${text.slice(offset)}`;
}

/** The blanks by which `text` most often indents the inside of a brace. */
export function indentationStep(text: string, otherwise = '    '): string {
  const votes = new Map<string, number>();
  const lines = text.split('\n').filter((line) => line.trim());
  lines.forEach((line, index) => {
    const [outer, inner] = [indentationOf(line), indentationOf(lines[index + 1] ?? '')];
    const step = line.trimEnd().endsWith('{') && inner.startsWith(outer) && inner.slice(outer.length);
    if (step) votes.set(step, (votes.get(step) ?? 0) + 1);
  });
  return [...votes].sort((a, b) => b[1] - a[1] || widthOf(a[0]) - widthOf(b[0]))[0]?.[0] ?? otherwise;
}

function layOut(
  code: string,
  { old, margin, step }: { old: string; margin: string; step: string },
  { mask }: FileSyntax,
): string {
  // Where a brace is missing or too many, counting them says nothing about the lines after it.
  const measure = braceBalance(mask(old)) === braceBalance(mask(code)) ? linesOf : linesByIndentation;
  const [oldLines, newLines] = [measure(old, mask(old)), measure(code, mask(code))];
  const repeated = repeatedLines(oldLines, newLines);
  const deeper = newLines.map(({ width }) => width - newLines[0]!.width).filter((columns) => columns > 1);
  const modelStep = widthOf(indentationStep(code, ' '.repeat(Math.min(widthOf(step), ...deeper))));
  /** For each of the model's indentations that is still open, what it stands for in the file. */
  let levels = [{ width: newLines.find(({ content }) => content)?.width ?? 0, margin }];
  return newLines
    .map((line, index) => {
      const original = repeated.get(index);
      if (line.inTextBlock) return line.text;
      if (!line.content) return original?.text ?? '';
      const nearest = levels.findLast(({ width }) => width <= line.width) ?? levels[0]!;
      const isKept = original?.depth === line.depth;
      const own = isKept
        ? indentationOf(original.text)
        : shift(nearest.margin, line.width - nearest.width, modelStep, step);
      levels = [...levels.filter(({ width }) => width < line.width), { width: line.width, margin: own }];
      return isKept ? original.text : own + line.content;
    })
    .join('\n');
}

function shift(margin: string, columns: number, modelStep: number, step: string): string {
  const steps = Math.trunc(columns / modelStep);
  if (columns < 0) return margin.slice(0, Math.max(0, margin.length + steps * step.length));
  return margin + step.repeat(steps) + ' '.repeat(columns % modelStep);
}

/** For each new line that repeats an old one, that old line. */
function repeatedLines(oldLines: Line[], newLines: Line[]): Map<number, Line> {
  const repeated = new Map<number, Line>();
  // A closing brace says nothing by itself, so it is matched only at its own depth.
  const keys = (lines: Line[]): string[] =>
    lines.map(({ content, depth }) => (content === '}' ? content + depth : content));
  let [oldIndex, newIndex] = [0, 0];
  for (const { added, removed, count } of diffArrays(keys(oldLines), keys(newLines))) {
    for (let n = 0; n < count && !added && !removed; n++) repeated.set(newIndex + n, oldLines[oldIndex + n]!);
    if (!added) oldIndex += count;
    if (!removed) newIndex += count;
  }
  return repeated;
}

function linesOf(code: string, mask: string): Line[] {
  const masked = mask.split('\n');
  let depth = 0;
  return code.split('\n').map((text, index) => {
    const signs = masked[index]!;
    const inTextBlock = signs.startsWith('"') && (!text.startsWith('"') || text.startsWith('"""'));
    const line = { text, content: text.trim(), width: widthOf(indentationOf(text)), depth, inTextBlock };
    depth += braceBalance(signs);
    return line;
  });
}

/** Only closing braces get a depth, and it is that of their indentation. */
function linesByIndentation(code: string, mask: string): Line[] {
  const lines = linesOf(code, mask);
  const step = widthOf(indentationStep(code));
  const depthOf = ({ width }: Line): number => Math.round((width - lines[0]!.width) / step);
  return lines.map((line) => ({ ...line, depth: line.content === '}' ? depthOf(line) : 0 }));
}

function braceBalance(signs: string): number {
  return signs.split('{').length - signs.split('}').length;
}

function widthOf(blanks: string): number {
  return blanks.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length;
}
