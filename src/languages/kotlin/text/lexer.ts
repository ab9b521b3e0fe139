import { MAX_NESTING, NestingLimitError } from '../../parsing/tree';
import { Piece, type Token } from './tokens';

const KEYWORDS = new Set(
  (
    'as class do else for fun if in interface is object package return super this throw try typealias val var when ' +
    'while'
  ).split(' '),
);
const TAKES_LABEL = /^(return|this|super|break|continue)$/;

const NAME = /[A-Za-z_$\u00aa-\ufefe\uff00-\uffff][\w$\u00aa-\ufefe\uff00-\uffff]*|`[^`\r\n]+`/y;
const NAME_IN_STRING = /[\p{L}_][\p{L}\p{Nd}_]*|`[^`\r\n"]+`/uy;
const NUMBER = /0[xXbB]\w+|(?:\d[\d_]*)?\.?\d[\d_]*(?:[eE][+-]?\d+)?[fFLuU]*/y;
const CHARACTER = /'(?:\\u\w{4}|\\.|[^'\\\n])'/y;
const SYMBOL = /[=!]==|[-+*/%=!<]=|\.\.<?|\?\.|\?:(?!:)|::|->|&&|\|\||\+\+|--|!!|!i[ns](?![\w$])|[^]/y;
const QUOTE = /\$*"(?:"")?/y;
const COMMENT_MARK = /\/\*|\*\//g;
const ESCAPES: Record<string, string> = { b: '\b', n: '\n', r: '\r', t: '\t' };

/** Cuts a text into tokens, without its comments. `errorLines` has the strings and comments that never end. */
export class Lexer {
  readonly tokens: Token[] = [];
  readonly errorLines: number[] = [];
  private at = 0;
  private line = 1;
  private startsLine = true;
  private docStart = -1;
  private readonly unclosedStrings = new Set<number>();

  constructor(private readonly text: string) {
    if (/^\ufeff?#!/.test(text)) this.at = this.endOfLine(0);
    this.readCode(0);
  }

  /** Reads to the end of the text or, if `depth` strings are open, to the brace that closes the hole. */
  private readCode(depth: number): void {
    if (depth > MAX_NESTING) throw new NestingLimitError();
    const { text } = this;
    for (let braces = 0; this.at < text.length;) {
      const code = text.charCodeAt(this.at);
      if (code <= 32 || code === 0xa0 || code === 0xfeff) {
        if (code === 10) this.line++;
        if (code === 10 || code === 13) this.startsLine = true;
        this.at++;
      } else if (code === 47 && /[/*]/.test(text[this.at + 1] ?? '')) this.skipComment();
      else if ((code === 34 || code === 36) && this.match(QUOTE)) this.readString(depth);
      else if (this.match(NAME)) this.readWord();
      else if (code <= 57 && this.match(NUMBER)) this.add('number', NUMBER.lastIndex);
      else if (code === 39 && this.match(CHARACTER)) this.add('character', CHARACTER.lastIndex);
      else {
        if (code === 123) braces++;
        if (code === 125 && --braces < 0 && depth > 0) return;
        this.match(SYMBOL);
        this.add('symbol', SYMBOL.lastIndex);
      }
    }
  }

  private readWord(): void {
    const token = this.add('name', NAME.lastIndex);
    if (token.text[0] === '`') token.value = token.text.slice(1, -1);
    else if (KEYWORDS.has(token.text)) token.kind = 'keyword';
    if (this.text[this.at] !== '@') return;
    if (TAKES_LABEL.test(token.text)) {
      const start = ++this.at;
      if (this.match(NAME)) this.at = NAME.lastIndex;
      token.value = this.text.slice(start, this.at).replaceAll('`', '');
    } else if (token.kind === 'name') {
      token.kind = 'label';
      token.text += this.text[this.at++];
    }
    token.end = this.at;
  }

  private readString(depth: number): void {
    const { at, line, startsLine, tokens, errorLines } = this;
    const counts = [tokens.length, errorLines.length] as const;
    if (!this.unclosedStrings.has(at) && this.readPieces(depth)) return;
    // A string that is being typed takes only the rest of its line.
    this.unclosedStrings.add(at);
    [tokens.length, errorLines.length] = counts;
    Object.assign(this, { at, line, startsLine });
    errorLines.push(line);
    const rest = this.text.slice(at, this.endOfLine(at));
    this.addPiece(Piece.Whole, at + rest.length, rest.replace(/^[$"]+/, '').trimEnd());
  }

  private readPieces(depth: number): boolean {
    const { text } = this;
    const opening = text.slice(this.at, QUOTE.lastIndex);
    const isRaw = opening.endsWith('"""');
    const dollars = '$'.repeat(Math.max(1, opening.indexOf('"')));
    let isFirst = true;
    let from = QUOTE.lastIndex;
    const addUpTo = (to: number, end: number, piece: Piece): void => {
      const content = text.slice(from, to);
      this.addPiece(piece, end, isRaw ? content.replaceAll('\r\n', '\n') : unescaped(content));
      if (isRaw) this.line += content.split('\n').length - 1;
    };
    for (let at = from; at < text.length; at++) {
      const character = text[at];
      if (character === '"' && (!isRaw || (text.startsWith('"""', at) && text[at + 3] !== '"'))) {
        addUpTo(at, at + (isRaw ? 3 : 1), isFirst ? Piece.Whole : Piece.Last);
        return true;
      }
      if (!isRaw && character === '\n') break;
      if (!isRaw && character === '\\' && text[at + 1] !== '\n') at++;
      if (character !== '$' || !text.startsWith(dollars, at)) continue;
      const hole = (NAME_IN_STRING.lastIndex = at + dollars.length);
      const isBraced = text[hole] === '{';
      if (!isBraced && !NAME_IN_STRING.test(text)) continue;
      addUpTo(at, hole + Number(isBraced), isFirst ? Piece.First : Piece.Middle);
      if (isBraced) this.readCode(depth + 1);
      else this.addNameInString();
      isFirst = false;
      from = this.at + Number(isBraced);
      at = from - 1;
    }
    return false;
  }

  private addNameInString(): void {
    const token = this.add('name', NAME_IN_STRING.lastIndex);
    token.value = token.text.replaceAll('`', '');
    if (token.text === 'this') token.kind = 'keyword';
  }

  private skipComment(): void {
    const { text, at } = this;
    if (text[at + 1] === '/') {
      this.at = this.endOfLine(at);
      return;
    }
    if (text[at + 2] === '*' && text[at + 3] !== '/') this.docStart = at;
    COMMENT_MARK.lastIndex = at + 2;
    let open = 1;
    while (open > 0 && COMMENT_MARK.test(text)) open += text[COMMENT_MARK.lastIndex - 1] === '*' ? 1 : -1;
    if (open > 0) this.errorLines.push(this.line);
    this.at = open > 0 ? text.length : COMMENT_MARK.lastIndex;
    const breaks = text.slice(at, this.at).split('\n').length - 1;
    this.line += breaks;
    this.startsLine ||= breaks > 0;
  }

  private addPiece(piece: Piece, end: number, value: string): void {
    const token = this.add('string', end);
    token.text = piece;
    token.value = value;
  }

  private add(kind: Token['kind'], end: number): Token {
    const { at: start, line, startsLine } = this;
    const text = this.text.slice(start, end);
    const docStart = this.docStart < 0 ? start : this.docStart;
    const token: Token = { kind, text, value: text, start, end, docStart, line, startsLine, partner: -1 };
    this.tokens.push(token);
    this.at = end;
    this.startsLine = false;
    this.docStart = -1;
    return token;
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private endOfLine(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }
}

function unescaped(content: string): string {
  if (!content.includes('\\')) return content;
  return content.replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (_, hex: string | undefined, character: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[character] ?? character),
  );
}
