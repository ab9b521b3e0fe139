import { NO_TOKEN, type Token } from './tokens';

export interface WrittenAnnotation {
  /** As in `@get:JvmName`. Empty if none is written. */
  target: string;
  name: string;
  /** The index of the parenthesis before its arguments, or -1. */
  opening: number;
  line: number;
}

/** The modifiers, annotations and label in front of one token. */
export interface Modifiers {
  first: Token;
  words: string[];
  annotations: WrittenAnnotation[];
  label: string;
}

const wordsOf = (words: string): Set<string> => new Set(words.split(' '));

const OF_PARAMETERS = wordsOf('vararg noinline crossinline reified');
const OF_DECLARATIONS = wordsOf(
  'public private protected internal abstract final open override lateinit const enum sealed annotation data inner ' +
    'value tailrec operator infix inline external suspend expect actual companion context',
);
const DECLARATIONS = wordsOf('class interface object fun val var typealias constructor get set');
const BEFORE_NAMES = wordsOf('. ?. :: fun val var class object interface');

/** Finds modifiers among tokens. Most of their words are also good names, so what follows them decides. */
export class ModifierReader {
  constructor(private readonly tokens: Token[]) {}

  /** The modifiers that start at `start`, if any do, and the index of the token that they modify. */
  readAt(start: number): [Modifiers, number] | undefined {
    const first = this.token(start);
    if (first.text !== '@' && first.kind !== 'label' && !this.isModifier(start, false)) return undefined;
    const modifiers: Modifiers = { first, words: [], annotations: [], label: '' };
    let index = start;
    for (;;) {
      const { kind, text, value } = this.token(index);
      if (text === '@' && this.startsAnnotation(index)) index = this.readAnnotations(index, modifiers.annotations);
      else if (kind === 'label') [modifiers.label, index] = [value, index + 1];
      else if (this.isModifier(index, index > start)) {
        modifiers.words.push(text);
        index = this.afterWord(index);
      } else return index > start ? [modifiers, index] : undefined;
    }
  }

  private isModifier(index: number, followsAnother: boolean): boolean {
    const { kind, text, startsLine } = this.token(index);
    if (kind !== 'name') return text === 'fun' && this.token(index + 1).text === 'interface';
    if (!OF_DECLARATIONS.has(text) && !OF_PARAMETERS.has(text) && text !== 'out') return false;
    const before = this.token(index - 1).text;
    if (BEFORE_NAMES.has(before) && this.token(index - 2).text !== '::') return false;
    let nextIndex = this.afterWord(index);
    if (text === 'context' && nextIndex === index + 1) return false;
    const isLastOnLine = this.token(nextIndex).startsLine;
    while (this.startsAnnotation(nextIndex)) nextIndex = this.readAnnotations(nextIndex, []);
    const next = this.token(nextIndex);
    const startsType = !isLastOnLine && (next.kind === 'name' || next.text === '(');
    if (text === 'out') return /^[<,]$/.test(before) && startsType && !this.isInfix(nextIndex);
    if (OF_PARAMETERS.has(text))
      return next.kind === 'name' || (!isLastOnLine && next.kind === 'keyword' && next.text !== 'as');
    if ((text === 'suspend' || (text === 'context' && before === ':')) && startsType) return true;
    if (isLastOnLine && (!(startsLine || followsAnother) || /^(=|else|\?:)$/.test(before))) return false;
    if (next.kind === 'name' && /^[gs]et$/.test(next.text)) return !/^(data|value|open|inner)$/.test(text);
    return DECLARATIONS.has(next.text) || (next.text !== text && this.isModifier(nextIndex, true));
  }

  private isInfix(index: number): boolean {
    const { kind, text } = this.token(index + 1);
    return (
      this.token(index).kind === 'name' && (kind !== 'symbol' || text === '(') && this.token(index).text !== 'suspend'
    );
  }

  private afterWord(index: number): number {
    const { text, partner } = this.token(index + 1);
    return this.token(index).text === 'context' && text === '(' && partner > 0 ? partner + 1 : index + 1;
  }

  private startsAnnotation(index: number): boolean {
    const { kind, text, startsLine, partner } = this.token(index + 1);
    return this.token(index).text === '@' && !startsLine && (kind === 'name' || (text === '[' && partner > 0));
  }

  /** Reads `@A`, `@get:A(1)` or `@[A B]`, and returns the index after it. */
  readAnnotations(start: number, found: WrittenAnnotation[]): number {
    const hasTarget = this.token(start + 2).text === ':' && this.token(start + 2).start === this.token(start + 1).end;
    const target = hasTarget ? this.token(start + 1).text : '';
    let index = start + (hasTarget ? 3 : 1);
    const { text, partner } = this.token(index);
    if (text !== '[' || partner < 0) return this.readAnnotation(index, target, found);
    for (index++; index < partner;) index = Math.max(index + 1, this.readAnnotation(index, target, found));
    return partner + 1;
  }

  private readAnnotation(start: number, target: string, found: WrittenAnnotation[]): number {
    const { kind, line, value } = this.token(start);
    if (kind !== 'name') return start;
    let name = value;
    let index = start + 1;
    for (; this.token(index).text === '.' && this.token(index + 1).kind === 'name'; index += 2) {
      name += `.${this.token(index + 1).value}`;
    }
    if (this.token(index).text === '<') index = Math.max(index, endOfTypeArguments(this.tokens, index));
    const { text, partner, startsLine, start: offset } = this.token(index);
    // In `@Composable () -> Unit` the parentheses are the type's.
    const isOfType =
      this.token(partner + 1).text === '->' ||
      (offset > this.token(index - 1).end && this.token(start - 2).text === ':');
    const hasArguments = text === '(' && partner > 0 && !startsLine && !isOfType;
    found.push({ target, name, opening: hasArguments ? index : -1, line });
    return hasArguments ? partner + 1 : index;
  }

  private token(index: number): Token {
    return this.tokens[index] ?? NO_TOKEN;
  }
}

const IN_TYPES = wordsOf('. , ? ?. * -> & @ in');
const LONGEST_TYPE = 400;

/** The index after the `>` that closes the `<` at `start`, or -1 if what lies between cannot be types. */
export function endOfTypeArguments(tokens: Token[], start: number): number {
  let depth = 0;
  for (let index = start; index < start + LONGEST_TYPE; index++) {
    const { kind, text, partner } = tokens[index] ?? NO_TOKEN;
    if (text === '<') depth++;
    else if (text === '>' && --depth === 0) return index + 1;
    else if (text === '(' && partner > 0) index = partner;
    else if (kind !== 'name' && text !== '>' && !IN_TYPES.has(text)) break;
  }
  return -1;
}
