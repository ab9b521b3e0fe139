import type { Method } from '../../protocol/method';
import {
  lineKey,
  placeKey,
  type FoundPlace,
  type MovedLines,
  type Position,
  type RecordedPlace,
} from '../../protocol/places';

/** One replacement in a document. Lines and characters count from 0, as VS Code gives them. */
export interface TextChange {
  range: { start: Position; end: Position };
  text: string;
}

interface Place extends RecordedPlace {
  /** Where each of the method's lines starts now. */
  positions: (Position | null)[];
}

/**
 * Where the lines that an investigation names are now. Typing moves them at once. The engine has the last word: it
 * compares each method with its recorded text, so no drift survives a revert, a formatter or a branch switch.
 */
export class MethodPlaces {
  private places = new Map<string, Place>();

  get recorded(): RecordedPlace[] {
    return [...this.places.values()].map(({ method, text }) => ({ method, text }));
  }

  get movedLines(): MovedLines {
    const lines: MovedLines = {};
    for (const { method, positions } of this.places.values()) {
      positions.forEach((position, offset) => {
        const line = method.startLine + offset;
        if (position?.line !== line) lines[lineKey(method, line)] = position?.line ?? null;
      });
    }
    return lines;
  }

  /** Follows these methods and no others. Tells whether any of them is new. */
  follow(methods: readonly Method[], texts: Record<string, string[]> = {}): boolean {
    const known = this.places;
    this.places = new Map();
    for (const method of methods) {
      const key = placeKey(method);
      const place = known.get(key) ?? { method, positions: unmoved(method, texts[key]) };
      this.places.set(key, { ...place, text: texts[key] ?? place.text });
    }
    return methods.some((method) => !known.has(placeKey(method)));
  }

  has(method: Method): boolean {
    return this.places.has(placeKey(method));
  }

  /** Counted from 1. Undefined if the statement is gone; for the first line, if the method is. */
  lineOf(method: Method, line: number): number | undefined {
    const place = this.places.get(placeKey(method));
    return place ? place.positions[Math.max(0, Math.min(line, method.endLine) - method.startLine)]?.line : line;
  }

  /** Tells whether the file holds a followed method. */
  applyChanges(file: string, changes: readonly TextChange[]): boolean {
    const inFile = [...this.places.values()].filter(({ method }) => method.file === file);
    for (const place of inFile) {
      for (const change of changes) place.positions = place.positions.map((each) => each && moved(each, change));
    }
    return inFile.length > 0;
  }

  /** A method that the engine cannot find in its file is gone, unless the user is in the middle of editing that. */
  relocate(method: Method, found: FoundPlace | null, isBeingEdited: boolean): void {
    const place = this.places.get(placeKey(method));
    if (!place) return;
    if (found?.method.file === method.file) {
      place.positions = found.positions;
      place.text ??= found.text;
    } else if (!isBeingEdited) {
      place.positions = place.positions.map(() => null);
    }
  }
}

function unmoved({ startLine, endLine }: Method, text: string[] = []): Position[] {
  return Array.from({ length: endLine - startLine + 1 }, (_, offset) => ({
    line: startLine + offset,
    character: Math.max(0, text[offset]?.search(/\S/) ?? 0),
  }));
}

/** What is typed right at a statement's start pushes it on. One that lies within replaced lines is lost for now. */
function moved(position: Position, { range, text }: TextChange): Position | null {
  const start = { line: range.start.line + 1, character: range.start.character };
  const end = { line: range.end.line + 1, character: range.end.character };
  if (isBefore(position, start)) return position;
  if (isBefore(position, end)) return start.line === end.line ? start : null;
  const typed = text.split('\n');
  const line = position.line + typed.length - 1 - (end.line - start.line);
  if (position.line > end.line) return { ...position, line };
  const typedUpTo = (typed.length === 1 ? start.character : 0) + typed.at(-1)!.length;
  return { line, character: typedUpTo + position.character - end.character };
}

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}
