import { diffArrays } from 'diff';
import type { Outline } from '../facts/outline';
import type { JavaParser } from '../languages/java/syntax/parser';
import { LimitError } from '../languages/limits';

export interface SyntaxFault {
  line: number;
  code: string;
}

/** Code that is nested too deeply to read counts as one error, so that it can still be edited line by line. */
export function outlineOf(parser: JavaParser, text: string): Outline {
  try {
    return parser.read(text).outline;
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { packageName: '', types: [], methods: [], syntaxErrorLines: [1] };
  }
}

export function syntaxFaults(parser: JavaParser, text: string): SyntaxFault[] {
  const lines = text.split('\n');
  return outlineOf(parser, text).syntaxErrorLines.map((line) => ({ line, code: lines[line - 1]?.trim() ?? '' }));
}

/**
 * The faults of `after` that `before` did not have. The grammar rejects some valid Java, so a count of zero is too much
 * to ask. A fault is old if its line had one, or if it stands in for a changed line that had one.
 */
export function addedSyntaxFaults(parser: JavaParser, before: string, after: string): SyntaxFault[] {
  const faults = syntaxFaults(parser, after);
  if (faults.length === 0) return [];
  const oldFaults = syntaxFaults(parser, before);
  const excused = new Set<SyntaxFault>();
  const within = (all: SyntaxFault[], first: number, count: number): SyntaxFault[] =>
    all.filter(({ line }) => line >= first && line < first + count);
  let [oldLine, newLine, removedFaults] = [1, 1, 0];
  for (const { added, removed, count } of diffArrays(before.split('\n'), after.split('\n'))) {
    if (added) {
      for (const fault of within(faults, newLine, count).slice(0, removedFaults)) excused.add(fault);
    } else if (!removed) {
      const carried = within(oldFaults, oldLine, count).map(({ line }) => line - oldLine + newLine);
      for (const fault of faults) if (carried.includes(fault.line)) excused.add(fault);
    }
    removedFaults = removed ? within(oldFaults, oldLine, count).length : 0;
    if (!added) oldLine += count;
    if (!removed) newLine += count;
  }
  return faults.filter((fault) => !excused.has(fault));
}

export function describeFaults(file: string, faults: SyntaxFault[]): string {
  const places = faults.slice(0, 3).map(({ line, code }) => `line ${line} (${code.slice(0, 120)})`);
  return `${file} does not parse at ${places.join(', ')}.`;
}
