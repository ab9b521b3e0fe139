import type { TreeCursor } from 'web-tree-sitter';

export const ERROR_ID = 0xffff;

/** Visits the visible nodes of a tree in source order. */
export interface Cursor {
  readonly nodeTypeId: number;
  readonly nodeIsMissing: boolean;
  readonly startIndex: number;
  readonly endIndex: number;
  /** The number of visible nodes around this one. */
  readonly depth: number;
  /** Moves to the next node, which is the first child only if `descends`. Returns false at the end. */
  advance(descends: boolean): boolean;
}

/** The slower way, through the library's public interface. */
export class LibraryCursor implements Cursor {
  nodeTypeId = 0;
  nodeIsMissing = false;
  startIndex = 0;
  endIndex = 0;
  depth = 0;
  private hasStarted = false;

  constructor(private readonly cursor: TreeCursor) {}

  advance(descends: boolean): boolean {
    if (this.hasStarted && !this.move(descends)) return false;
    this.hasStarted = true;
    ({ nodeTypeId: this.nodeTypeId, nodeIsMissing: this.nodeIsMissing } = this.cursor);
    ({ startIndex: this.startIndex, endIndex: this.endIndex } = this.cursor);
    return true;
  }

  private move(descends: boolean): boolean {
    if (descends && this.cursor.gotoFirstChild()) {
      this.depth++;
      return true;
    }
    for (; !this.cursor.gotoNextSibling(); this.depth--) if (!this.cursor.gotoParent()) return false;
    return true;
  }
}

/** Whether a cursor visits just the nodes that `reference` does. One that misreads memory may also throw. */
export function agrees(cursor: Cursor, reference: Cursor): boolean {
  const aspects = ['nodeTypeId', 'nodeIsMissing', 'startIndex', 'endIndex', 'depth'] as const;
  try {
    for (let descends = false; reference.advance(descends); descends = true) {
      if (!cursor.advance(descends) || aspects.some((aspect) => cursor[aspect] !== reference[aspect])) return false;
    }
    return !cursor.advance(true);
  } catch {
    return false;
  }
}
