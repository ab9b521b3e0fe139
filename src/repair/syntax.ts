import { diffArrays } from 'diff';
import type { FileSyntax } from './file-syntax';

export interface SyntaxFault {
  line: number;
  code: string;
}

export function syntaxFaults(syntax: FileSyntax, text: string): SyntaxFault[] {
  const lines = text.split('\n');
  return syntax.outline(text).syntaxErrorLines.map((line) => ({ line, code: lines[line - 1]?.trim() ?? '' }));
}

/**
 * The faults of `after` that `before` did not have. The grammar rejects some valid Java, so a count of zero is too much
 * to ask. A fault is old if its line had one, or if it stands in for a changed line that had one.
 */
export function addedSyntaxFaults(syntax: FileSyntax, before: string, after: string): SyntaxFault[] {
  const faults = syntaxFaults(syntax, after);
  if (faults.length === 0) return [];
  const oldFaults = syntaxFaults(syntax, before);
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
