import type { Method } from '../../protocol/method';

/** One replacement in a document. Lines and characters count from 0, as VS Code gives them. */
export interface TextChange {
  range: { start: { line: number; character: number }; end: { line: number; character: number } };
  text: string;
}

interface Place {
  method: Method;
  /** Where each of the method's lines is now. Absent while the method is lost. */
  lines: number[] | undefined;
}

/**
 * Where the lines that an investigation names are now. Typing moves them exactly; for whatever else changes a file,
 * such as a branch switch or the days since the investigation was saved, the engine says where each method went.
 */
export class MethodPlaces {
  private places = new Map<string, Place>();

  get ids(): string[] {
    return [...new Set([...this.places.values()].map(({ method }) => method.id))];
  }

  /** Follows these methods and no others. Tells whether any of them is new. */
  follow(methods: readonly Method[]): boolean {
    const known = this.places;
    this.places = new Map(
      methods.map((method) => [keyOf(method), known.get(keyOf(method)) ?? { method, lines: linesAt(method, method) }]),
    );
    return methods.some((method) => !known.has(keyOf(method)));
  }

  /** Counted from 1. Undefined if the method is gone. */
  lineOf(method: Method, line: number): number | undefined {
    const place = this.places.get(keyOf(method));
    return place ? place.lines?.[Math.max(0, Math.min(line, method.endLine) - method.startLine)] : line;
  }

  /** Tells whether the file holds a followed method. */
  applyChanges(file: string, changes: readonly TextChange[]): boolean {
    const inFile = [...this.places.values()].filter(({ method }) => method.file === file);
    for (const place of inFile) {
      for (const change of changes) place.lines &&= moveLines(place.lines, change);
    }
    return inFile.length > 0;
  }

  /** A method that the engine cannot find is gone, unless the user is in the middle of editing its file. */
  relocate(found: readonly Method[], isBeingEdited: (file: string) => boolean): void {
    const byId = new Map(found.map((method) => [method.id, method]));
    for (const place of this.places.values()) {
      const now = byId.get(place.method.id);
      if (now) {
        if (!isStillRight(place, now)) place.lines = linesAt(place.method, now);
      } else if (!isBeingEdited(place.method.file)) {
        place.lines = undefined;
      }
    }
  }
}

/** One investigation can hold a method at two places, when it was steered after an edit. */
function keyOf({ id, startLine, endLine }: Method): string {
  return `${startLine}-${endLine} ${id}`;
}

/**
 * Typing is followed exactly, but a revert or a formatter replaces a whole stretch at once, and the lines in it drift.
 * A method of its old length is therefore trusted only if it starts and ends where the engine says.
 */
function isStillRight({ lines }: Place, now: Method): boolean {
  if (!lines) return false;
  if (lines.length === now.endLine - now.startLine + 1)
    return lines[0] === now.startLine && lines.at(-1) === now.endLine;
  return lines.every((line) => line >= now.startLine && line <= now.endLine);
}

function linesAt(then: Method, now: Method): number[] {
  const length = then.endLine - then.startLine + 1;
  return Array.from({ length }, (_, offset) => Math.min(now.startLine + offset, now.endLine));
}

function moveLines(lines: number[], { range, text }: TextChange): number[] | undefined {
  const [first, last] = [range.start.line + 1, range.end.line + 1];
  // A change that ends at the start of a line leaves that line whole.
  const firstMoved = range.end.character === 0 ? last : last + 1;
  const isReplaced = (line: number): boolean => line >= first && line < firstMoved;
  if (first < last && lines.every(isReplaced)) return undefined;
  const addedLines = text.split('\n').length - 1;
  return lines.map((line) => {
    if (line >= firstMoved) return line + addedLines - (last - first);
    return isReplaced(line) ? Math.min(line, first + addedLines) : line;
  });
}
