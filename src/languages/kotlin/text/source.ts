import type { SyntaxNode, SyntaxTree } from '../../parsing/tree';
import { withMatchedBrackets } from './brackets';
import { readHeader, type Header } from './header';
import { Lexer } from './lexer';
import type { Modifiers } from './modifiers';
import { plainFormOf } from './plain-form';
import { withTruePrecedence } from './precedence';
import { NO_TOKEN, type Token } from './tokens';
import type { Shown } from './walk';

const NO_MODIFIERS: Modifiers = { first: NO_TOKEN, words: [], annotations: [], label: '' };

/** A file's tokens and their parse. The `start` and `end` of its nodes are indexes of tokens. */
export class Source {
  readonly tokens: Token[];
  readonly shown: Shown[];
  readonly header: Header;
  readonly errorLines: number[];

  constructor(
    readonly text: string,
    private readonly parseText: (text: string) => SyntaxTree,
  ) {
    const { tokens, errorLines } = new Lexer(text);
    this.errorLines = errorLines;
    this.tokens = withMatchedBrackets(tokens, text, errorLines);
    this.header = readHeader(this.tokens, errorLines);
    this.shown = plainFormOf(this.tokens, this.header.end);
  }

  /** Parses the tokens from `start` to `end`, set between two texts. `errorOffsets` are indexes of tokens too. */
  parse(start: number, end: number, prefix = '', suffix = ''): SyntaxTree {
    let text = prefix;
    let reached = -1;
    const ends = new Uint32Array(end - start);
    for (let index = start; index < end; index++) {
      const shown = this.shown[index];
      if (shown?.text) {
        const token = this.token(index);
        text += (shown.before || (token.start > reached ? ' ' : '')) + shown.text;
        reached = token.end;
      }
      ends[index - start] = text.length;
    }
    const owners = new Uint32Array(text.length);
    ends.forEach((until, index) => owners.fill(start + index, ends[index - 1] ?? 0, until));
    const { root, errorOffsets } = this.parseText(`${text}\n${suffix}\n`);
    const ownerOf = (offset: number): number => owners[Math.min(offset, owners.length - 1)] ?? start;
    return { root: withTruePrecedence(root, ownerOf), errorOffsets: errorOffsets.map(ownerOf) };
  }

  token(index: number): Token {
    return this.tokens[index] ?? NO_TOKEN;
  }

  first({ start }: SyntaxNode): Token {
    return this.token(start);
  }

  /** The text of the token after a node: the operator, if the node is an operand. */
  after({ end }: SyntaxNode): string {
    return this.token(end).text;
  }

  modifiersOf({ start }: SyntaxNode): Modifiers {
    return this.shown[start]?.modifiers ?? NO_MODIFIERS;
  }

  /** A node as it is written, on one line. */
  textOf({ start, end }: SyntaxNode): string {
    return this.text.slice(this.token(start).start, this.token(end - 1).end).replace(/\s+/g, ' ');
  }

  /** Where a declaration is in the text, with its modifiers and its KDoc. */
  extentOf(node: SyntaxNode): { docStart: number; start: number; end: number; startLine: number; endLine: number } {
    const { docStart, start, line } = this.shown[node.start]?.modifiers?.first ?? this.first(node);
    const last = this.token(node.end - 1);
    const breaks = last.kind === 'string' ? this.text.slice(last.start, last.end).split('\n').length - 1 : 0;
    return { docStart, start, end: last.end, startLine: line, endLine: last.line + breaks };
  }
}
