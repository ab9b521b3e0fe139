import { withoutComments, type Comments } from './comments';
import { withoutUnicodeEscapes, type Escapes } from './unicode-escapes';
import { childOf, type SyntaxNode } from '../../parsing/tree';

/** A file's text by node and by line. Offsets are into `text`, which has the lines of the original but no comments or escapes. */
export class Source {
  readonly text: string;
  readonly mentionsLombok: boolean;
  private readonly unescaped: string;
  private readonly escapes: Escapes;
  private readonly comments: Comments;
  private readonly lineStarts = [0];

  constructor(original: string) {
    [this.unescaped, this.escapes] = withoutUnicodeEscapes(original);
    [this.text, this.comments] = withoutComments(this.unescaped);
    const { text } = this;
    this.mentionsLombok = text.includes('lombok');
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) this.lineStarts.push(end + 1);
  }

  textOf(node: SyntaxNode): string {
    return this.text.slice(node.start, node.end);
  }

  /** The identifier among a node's children. */
  nameOf(node: SyntaxNode): string {
    const identifier = childOf(node, 'identifier');
    return identifier ? this.textOf(identifier) : '_';
  }

  /** The dotted name that a node spells, without annotations and type arguments. */
  qualifiedNameOf(node: SyntaxNode): string {
    if (node.kind === 'identifier' || node.kind === 'type_identifier') return this.textOf(node);
    if (node.kind === 'asterisk') return '*';
    return node.children
      .filter(({ kind }) => /identifier$|^(asterisk|generic_type|field_access)$/.test(kind))
      .map((part) => this.qualifiedNameOf(part))
      .join('.');
  }

  lineAt(offset: number): number {
    return countUpTo(this.lineStarts, offset);
  }

  /** Where a declaration and its Javadoc are in the original. */
  extentOf({ start, end }: SyntaxNode): { docStart: number; start: number; end: number } {
    const originalStart = shifted(start, this.comments);
    const { starts, ends, originalStarts } = this.comments;
    let docStart = originalStart;
    let reached = start;
    for (let index = countUpTo(ends, start) - 1; index >= 0; index--) {
      if (this.text.slice(ends[index], reached).trim()) break;
      reached = starts[index] ?? 0;
      if (!this.unescaped.startsWith('/**', originalStarts[index])) continue;
      docStart = originalStarts[index] ?? docStart;
      break;
    }
    const originalEnd = Math.max(originalStart, shifted(end - 1, this.comments) + 1);
    return {
      docStart: shifted(docStart, this.escapes),
      start: shifted(originalStart, this.escapes),
      end: shifted(originalEnd, this.escapes),
    };
  }
}

/** An offset as it was before the comments or the escapes were replaced. */
function shifted(offset: number, { ends, shifts }: Comments | Escapes): number {
  return offset + (shifts[countUpTo(ends, offset) - 1] ?? 0);
}

/** How many of the ascending `offsets` are at most `limit`. */
function countUpTo(offsets: number[], limit: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
