import { endOfTypeArguments, ModifierReader, type Modifiers } from './modifiers';
import { NO_TOKEN, Piece, type Token } from './tokens';

/*
 * The grammar takes names such as `open` for keywords, misreads annotations, never returns from one at the end of a
 * text, and lacks newer syntax. So it is shown a plain form of the tokens, which has the same shape: every name is `x`
 * and every literal `0`, and there are no modifiers, annotations or labels. All else is read from the tokens.
 */

/** What the grammar is shown of one token. */
export interface Shown {
  /** Empty for a token that it does not see. */
  text: string;
  /** Line breaks, and text that no token stands for. */
  before: string;
  modifiers: Modifiers | undefined;
  /** For an opening brace, what it holds. */
  holds: 'members' | 'constants' | 'code' | 'entries' | undefined;
}

/** The inside of a pair of brackets. */
interface Level {
  holds: Shown['holds'];
  /** The keyword of the declaration whose header is being passed. */
  header: string;
  delegates: boolean;
  followsProperty: boolean;
  /** The header is an enum's. */
  isEnum?: boolean;
}

const CLASS_KEYWORD = /^(class|interface|object)$/;
const CONTINUES_LINE = new Set(['.', '?.', '?:', '&&', '||', ':', '=', ',', '{', 'catch', 'finally', 'by', 'where']);
const LEAVES_LINE_OPEN = /^([,:<=.]|by|where|->)$/;

/** `start` is the index of the first token after the imports. */
export function plainFormOf(tokens: Token[], start: number): Shown[] {
  return new PlainForm(tokens).write(start);
}

class PlainForm {
  private readonly shown: Shown[];
  private readonly outer: Level[] = [];
  private level: Level = { holds: 'members', header: '', delegates: false, followsProperty: false };
  /** The index of the last token that is shown. */
  private last = -1;
  private classNameEnd = -2;

  constructor(private readonly tokens: Token[]) {
    this.shown = tokens.map(() => ({ text: '', before: '', modifiers: undefined, holds: undefined }));
  }

  write(start: number): Shown[] {
    const reader = new ModifierReader(this.tokens);
    let modifiers: Modifiers | undefined;
    for (let index = start; index < this.tokens.length; index++) {
      const found = reader.readAt(index);
      if (found) [modifiers, index] = found;
      const shown = this.shown[index];
      if (!shown) break;
      const startsLine = (modifiers?.first ?? this.token(index)).startsLine;
      shown.modifiers = modifiers;
      shown.text = this.textAt(index, shown, startsLine);
      // The modifiers of a primary constructor pass to its parameters.
      if (this.token(index).text !== 'constructor' || shown.text) modifiers = undefined;
      if (!shown.text) continue;
      if (startsLine && !this.continuesLine(index, shown.text)) this.breakLine(shown);
      this.last = index;
    }
    return this.shown;
  }

  private continuesLine(index: number, text: string): boolean {
    if (text === 'else') return !this.startsEntry(index);
    return CONTINUES_LINE.has(text) || (text === '(' && this.last === this.classNameEnd);
  }

  private breakLine(shown: Shown): void {
    const { level } = this;
    shown.before += '\n';
    const isOpen =
      LEAVES_LINE_OPEN.test(this.shownAt(this.last)) ||
      /^([>)(]|class|interface|(companion )?object|val|var|fun)$/.test(shown.text);
    if (!isOpen) level.header = '';
  }

  private textAt(index: number, shown: Shown, startsLine: boolean): string {
    const { kind, text } = this.token(index);
    if (kind === 'name') return this.nameAt(index, shown, startsLine);
    if (kind === 'keyword') return this.keywordAt(index, shown);
    if (kind === 'symbol') return this.symbolAt(index, shown, startsLine);
    return kind === 'string' && text !== Piece.Whole ? text : '0';
  }

  private nameAt(index: number, shown: Shown, startsLine: boolean): string {
    const { level } = this;
    const { text } = this.token(index);
    const previous = this.shownAt(this.last);
    const next = this.token(index + 1);
    const startsMember =
      level.holds === 'members' && (/^[{};]$/.test(previous) || (startsLine && !LEAVES_LINE_OPEN.test(previous)));
    switch (text) {
      case 'constructor':
        if (next.text === '(' && this.last === this.classNameEnd) return '';
        return startsMember && next.text === '(' ? this.member(text, shown) : 'x';
      case 'init':
        return startsMember && next.text === '{' && this.outer.length > 0 ? this.member(text, shown) : 'x';
      case 'get':
      case 'set':
        return level.followsProperty && !/^(=|\??\.|::|va[lr]|by)$/.test(previous)
          ? this.accessorAt(index, shown, startsMember)
          : 'x';
      case 'field':
        // An explicit backing field reads as the property's initializer.
        return startsMember && level.followsProperty && next.text === '=' ? '' : 'x';
      case 'by':
        if (!level.header || level.header === 'fun' || !/^[x>?)]$/.test(previous)) return 'x';
        level.delegates = true;
        if (!CLASS_KEYWORD.test(level.header)) level.header = '';
        return text;
      case 'where':
        if (!level.header || next.kind !== 'name' || this.token(index + 2).text !== ':') return 'x';
        level.delegates = false;
        return text;
      case 'catch':
      case 'finally':
        return previous === '}' && next.text === (text === 'catch' ? '(' : '{') ? text : 'x';
      default:
        return 'x';
    }
  }

  private member(keyword: string, shown: Shown): string {
    this.level.followsProperty = false;
    shown.before = '\n';
    return keyword;
  }

  private accessorAt(index: number, shown: Shown, startsMember: boolean): string {
    const { text } = this.token(index);
    const next = this.token(index + 1);
    const isBare = (startsMember || shown.modifiers) && (next.startsLine || /^[;}]$/.test(next.text));
    const hasBody =
      next.text === '(' &&
      (text === 'get') === (next.partner === index + 2) &&
      /^[={:]$/.test(this.token(next.partner + 1).text);
    if (!isBare && !hasBody) return 'x';
    const previous = this.shown[this.last];
    if (previous?.text === ';') previous.text = '';
    if (isBare) return '';
    shown.before = '\n';
    return text;
  }

  private keywordAt(index: number, shown: Shown): string {
    const { level } = this;
    const { text } = this.token(index);
    const previous = this.shownAt(this.last);
    const next = this.token(index + 1);
    if (previous === '::') return 'x';
    if (text === 'typealias') shown.before = '\n';
    if (CLASS_KEYWORD.test(text) || text === 'fun' || text === 'val' || text === 'var') {
      const isAnonymous = text === 'object' ? next.kind !== 'name' : next.text === '(';
      const isCompanion = shown.modifiers?.words.includes('companion');
      level.header = text;
      level.delegates = false;
      level.isEnum = shown.modifiers?.words.includes('enum');
      if (!isAnonymous || isCompanion) level.followsProperty = level.holds === 'members' && text[0] === 'v';
      if (!isAnonymous && (level.holds === 'members' || previous === '}')) shown.before = '\n';
      if (text === 'class') this.classNameEnd = this.endOfClassName(index);
      return isCompanion ? 'companion object' : text;
    }
    // The grammar allows no loop as the branch of an `if`.
    if (text === 'else' && this.startsLoop(index + 1)) return ';';
    if (text === 'else' && next.text === 'if' && this.startsEntry(index)) return 'x';
    if (text !== 'if') return text;
    if (this.isGuard(index)) return ',';
    return next.partner > 0 && this.startsLoop(next.partner + 1) ? 'while' : text;
  }

  private startsLoop(index: number): boolean {
    const { text } = this.token(index);
    return text === 'for' || text === 'while' || text === 'do';
  }

  /** Whether an `else` is that of a `when`. */
  private startsEntry(index: number): boolean {
    const { text } = this.token(index + 1);
    return text === '->' || (text === 'if' && this.isGuard(index + 1));
  }

  private isGuard(index: number): boolean {
    if (this.level.holds !== 'entries') return false;
    const { text, partner } = this.token(index + 1);
    return text !== '(' || /^(->|&&|\|\||[=!]=|\??\.)$/.test(this.token(partner + 1).text);
  }

  private symbolAt(index: number, shown: Shown, startsLine: boolean): string {
    const { level } = this;
    const { text, partner } = this.token(index);
    const next = this.token(index + 1).text;
    switch (text) {
      case '{':
      case '(':
      case '[':
        if (text === '{') shown.holds = this.openBrace(shown);
        if (partner > 0) this.enter(shown.holds);
        return text === '[' && next === ']' ? '0' : text;
      case '}':
      case ')':
      case ']':
        if (partner >= 0) this.level = this.outer.pop() ?? level;
        if (text === '}') shown.before = '\n';
        return text === ']' && partner === index - 1 ? '' : text;
      case '<':
        return this.startsTypeArguments(index) ? '<*,' : text;
      case ',':
        return /^([)\]>]|->)$/.test(next) ? '' : text;
      case ';':
        level.header = '';
        if (level.holds === 'constants') {
          level.holds = 'members';
          return text;
        }
        if (next === 'else' && !this.startsEntry(index + 1)) return '';
        return /^([;{]|->|)$/.test(this.shownAt(this.last)) ? '' : text;
      case '::':
      case '+':
      case '-':
        // On a new line these start a statement.
        if (startsLine && level.holds && this.endsOperand()) shown.before = ';';
        return text;
      case '?':
        return next === '::' ? '' : text;
      case '=':
        level.header = '';
        return text;
      default:
        return text;
    }
  }

  private endsOperand(): boolean {
    const { text, partner } = this.token(this.last);
    if (text === ')') return !/^(if|for|while)$/.test(this.token(partner - 1).text);
    return /^([x0}\]]|}")$/.test(this.shownAt(this.last));
  }

  private openBrace(shown: Shown): Shown['holds'] {
    const { level } = this;
    const isClassBody = CLASS_KEYWORD.test(level.header);
    level.header = '';
    // One more supertype keeps a class's body from being read as a lambda after its delegate.
    if (isClassBody && level.delegates) shown.before = ',x';
    if (isClassBody) return level.isEnum ? 'constants' : 'members';
    if (level.holds === 'constants') return 'members';
    const { text, partner } = this.token(this.last);
    return (text === ')' ? this.token(partner - 1).text : text) === 'when' ? 'entries' : 'code';
  }

  /** `f<T>(a)` could be two comparisons, which a star as its first type argument rules out. */
  private startsTypeArguments(index: number): boolean {
    if (this.shownAt(this.last) !== 'x' || this.level.header) return false;
    const { kind, text } = this.token(endOfTypeArguments(this.tokens, index));
    return text === '(' || text === '{' || kind === 'label';
  }

  /** The index of the name after `class`, or of the end of its type parameters. */
  private endOfClassName(keyword: number): number {
    let index = keyword + 1;
    if (this.token(index + 1).text !== '<') return index;
    for (let depth = 0; ++index < this.tokens.length;) {
      const { text } = this.token(index);
      if (text === '<') depth++;
      if ((text === '>' && --depth === 0) || text === '{') break;
    }
    return index;
  }

  private enter(holds: Shown['holds']): void {
    this.outer.push(this.level);
    this.level = { holds, header: '', delegates: false, followsProperty: false };
  }

  private token(index: number): Token {
    return this.tokens[index] ?? NO_TOKEN;
  }

  private shownAt(index: number): string {
    return this.shown[index]?.text ?? '';
  }
}
