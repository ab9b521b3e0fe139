import type { Investigation } from './investigation';
import { plainMethod, type Method } from './method';

/** The line counts from 1, and the character from 0. */
export interface Position {
  line: number;
  character: number;
}

/** A method as an investigation names it, with its lines as they were then, where those are known. */
export interface RecordedPlace {
  method: Method;
  text?: string[];
}

export interface FoundPlace {
  /** As it is now, perhaps under another id or in another file. */
  method: Method;
  /** Where each recorded line starts now; null for one that is gone. */
  positions: (Position | null)[];
  /** The present lines, if none were recorded and these can stand for them. */
  text?: string[];
}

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

/** Every method that the user can open from an investigation, once each, and those of the `spare` candidates that are next in line. */
export function shownPlaces({ candidates, discovered, ...shown }: Investigation, spare = 0): Method[] {
  const places = new Map<string, Method>();
  const collect = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    if (isMethod(value)) places.set(placeKey(value), plainMethod(value));
    Object.values(value).forEach(collect);
  };
  collect({ ...shown, placeTexts: undefined });
  collect([...candidates, ...discovered].filter(({ id }) => shown.ruledOut.includes(id)));
  if (spare > 0) collect(candidates.slice(0, shown.suspects.length + shown.ruledOut.length + spare));
  return [...places.values()];
}

function isMethod(value: object): value is Method {
  return 'id' in value && 'file' in value && 'startLine' in value;
}
