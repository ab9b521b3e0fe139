import { childOf, type SyntaxNode } from './tree';

/** A file's text, by node and by line. */
export class Source {
  private readonly lineStarts = [0];
  readonly mentionsLombok: boolean;

  constructor(readonly text: string) {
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
    let low = 0;
    let high = this.lineStarts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}
