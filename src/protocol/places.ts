import type { Method } from './method';

/**
 * Where the lines that an investigation names are now, by `lineKey`; null for one that is gone.
 * A line that has not moved is left out.
 */
export type MovedLines = Record<string, number | null>;

/** It starts with the method's id. One investigation can hold a method twice, when it was steered after an edit. */
export function placeKey({ id, startLine, endLine }: Method): string {
  return `${id} ${startLine}-${endLine}`;
}

export function lineKey(method: Method, line: number): string {
  return `${placeKey(method)} ${line}`;
}

/** The line to show for a line of an investigation's method, or null if its statement is gone. */
export function lineNow(moved: MovedLines, method: Method, line: number): number | null {
  const now = moved[lineKey(method, line)];
  return now === undefined ? line : now;
}
