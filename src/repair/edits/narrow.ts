import { posix } from 'node:path';
import { diffArrays } from 'diff';
import type { Failure } from '../../running/results/printed-results';
import type { Draft } from '../scope';
import { withImportsOf } from './imports';

/** A compiler may name the line before or after the slip. */
const REACH = 1;

/** `after` with only those of its changes that touch a line with a compile error in `before`, and its imports. */
export function narrowedTo(errors: readonly Failure[], before: Draft, after: Draft): Draft {
  return new Map(
    [...before].map(([file, text]) => {
      const lines = errors.flatMap((error) =>
        posix.basename(error.file ?? '') === posix.basename(file) ? (error.line ?? []) : [],
      );
      const edited = after.get(file)!;
      return [file, lines.length > 0 ? withImportsOf(withChangesAt(lines, text, edited), edited) : text];
    }),
  );
}

interface Hunk {
  /** The number of its first old line, or of the line before which it inserts. */
  line: number;
  old: string[];
  /** Absent where nothing changes. */
  written?: string[];
}

function withChangesAt(lines: number[], before: string, after: string): string {
  const isWanted = ({ line, old }: Hunk): boolean =>
    lines.some((wanted) => wanted >= line - REACH && wanted < line + old.length + REACH);
  return hunksOf(before, after)
    .flatMap((hunk) => (hunk.written && isWanted(hunk) ? hunk.written : hunk.old))
    .join('\n');
}

function hunksOf(before: string, after: string): Hunk[] {
  const hunks: Hunk[] = [];
  let line = 1;
  for (const { added, removed, value } of diffArrays(before.split('\n'), after.split('\n'))) {
    const last = hunks.at(-1);
    // A removal comes before the addition that replaces it.
    if (added && last?.written) last.written.push(...value);
    else if (added) hunks.push({ line, old: [], written: value });
    else hunks.push({ line, old: value, ...(removed && { written: [] }) });
    if (!added) line += value.length;
  }
  return hunks;
}
