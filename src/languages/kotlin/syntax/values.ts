import { UNKNOWN_VALUE, type Annotation, type Value } from '../../../facts/details';
import { SILENT_ANNOTATIONS } from '../../../facts/noted';
import { lastSegment } from '../../jvm/declarations';
import { MAX_NESTING } from '../../parsing/tree';
import type { WrittenAnnotation } from '../text/modifiers';
import type { Source } from '../text/source';
import { Piece } from '../text/tokens';

const ARRAY_FACTORY = /^(\w+A|a)rrayOf$|^emptyArray$/;
const TRIMS = /^trim(Indent|Margin)$/;

/** The value of the tokens from `start` to `end`, if they are of the kind that an annotation can take. */
export function valueOf(source: Source, start: number, end: number): Value {
  const reader = new ValueReader(source, start, false, end);
  const value = reader.sum();
  return reader.at === end ? value : UNKNOWN_VALUE;
}

export function isUnknown(value: Value): boolean {
  return value === UNKNOWN_VALUE;
}

export function tellingAnnotations(written: WrittenAnnotation[], source: Source): Annotation[] {
  return written
    .filter(({ name }) => !SILENT_ANNOTATIONS.has(lastSegment(name)) && !/^(Jvm[A-Z]|OptIn$|Throws$)/.test(name))
    .map((annotation) => readAnnotation(annotation, source));
}

export function readAnnotation({ name, opening, line }: WrittenAnnotation, source: Source): Annotation {
  return { type: { name }, arguments: opening < 0 ? {} : new ValueReader(source, opening, true).namedValues(), line };
}

/** What `trimIndent` or `trimMargin` makes of a raw string. */
export function trimmed(text: string, method: string): string {
  if (!TRIMS.test(method)) return text;
  const lines = text.replace(/^[ \t]*\n|\n[ \t]*$/g, '').split('\n');
  if (method === 'trimMargin') return lines.map((line) => line.replace(/^\s*\|/, '')).join('\n');
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join('\n');
}

class ValueReader {
  private depth = 0;

  constructor(
    private readonly source: Source,
    public at: number,
    /** Only among an annotation's arguments does `A(1)` mean an annotation. */
    private readonly takesAnnotations: boolean,
    /** A receiver's name ends here, though a dot follows. */
    private readonly end = Infinity,
  ) {}

  sum(): Value {
    if (this.depth >= MAX_NESTING) return UNKNOWN_VALUE;
    this.depth++;
    const parts = [this.term()];
    while (this.accept('+')) parts.push(this.term());
    this.depth--;
    return parts.length > 1 ? { kind: 'sum', parts } : (parts[0] ?? UNKNOWN_VALUE);
  }

  /** Reads a list of arguments from its parenthesis on. */
  namedValues(): Record<string, Value> {
    const elements = this.list();
    const unnamed = elements.filter(([name]) => !name).map(([, value]) => value);
    const value = unnamed.length > 1 ? unnamed.flat() : unnamed[0];
    return { ...(value !== undefined && { value }), ...Object.fromEntries(elements.filter(([name]) => name)) };
  }

  private list(): [name: string, value: Value][] {
    const { source } = this;
    const closing = source.token(this.at++).partner;
    const elements: [string, Value][] = [];
    while (this.at < closing) {
      const name = source.token(this.at + 1).text === '=' ? source.token(this.at).value : '';
      if (name) this.at += 2;
      this.accept('*');
      const start = this.at;
      const value = this.sum();
      const isWhole = this.at === closing || source.token(this.at).text === ',';
      elements.push([name, isWhole ? value : UNKNOWN_VALUE]);
      if (!isWhole) this.at = start;
      while (this.at < closing && !this.accept(',')) this.at = Math.max(this.at, source.token(this.at).partner) + 1;
    }
    this.at = Math.max(this.at, closing + 1);
    return elements;
  }

  private term(): Value {
    const { kind, text, value } = this.source.token(this.at);
    if (text === '[') return this.list().map(([, element]) => element);
    if (text === '(') return this.list()[0]?.[1] ?? UNKNOWN_VALUE;
    if (kind === 'name') return this.named();
    this.at++;
    if (kind === 'string') return text === Piece.Whole ? this.withTrim(value) : this.template(value);
    if (kind === 'character') return text.slice(1, -1);
    const isNegative = text === '-' && this.source.token(this.at).kind === 'number';
    if (kind !== 'number' && !isNegative) return UNKNOWN_VALUE;
    const digits = (isNegative ? this.source.token(this.at++).text : text).replaceAll('_', '');
    const number = Number(digits.replace(/^0[xX]/.test(digits) ? /[LuU]+$/ : /[fFLuU]+$/, ''));
    return Number.isFinite(number) ? number * (isNegative ? -1 : 1) : UNKNOWN_VALUE;
  }

  private withTrim(text: string): string {
    const method = this.source.token(this.at + 1).text;
    if (!TRIMS.test(method) || this.source.token(this.at + 3).text !== ')') return text;
    this.at += 4;
    return trimmed(text, method);
  }

  private template(first: string): Value {
    const parts: Value[] = [first];
    for (let open = 1; open > 0 && this.at < this.source.tokens.length;) {
      const start = this.at;
      const hole = this.sum();
      const reached = this.at;
      for (this.at = start; this.at < this.source.tokens.length; this.at++) {
        const { text } = this.source.token(this.at);
        if (text === Piece.First) open++;
        else if (text === Piece.Last ? open-- === 1 : text === Piece.Middle && open === 1) break;
      }
      parts.push(this.at === reached ? hole : UNKNOWN_VALUE, this.source.token(this.at++).value);
    }
    this.withTrim('');
    return { kind: 'sum', parts };
  }

  private named(): Value {
    const { source } = this;
    const { line, text } = source.token(this.at);
    let name = source.token(this.at++).value;
    if (text === 'true' || text === 'false') return text === 'true';
    if (text === 'null') return UNKNOWN_VALUE;
    for (; this.at < this.end && source.token(this.at).text === '.'; this.at += 2)
      name += `.${source.token(this.at + 1).value}`;
    if (source.token(this.at + 1).text === 'class' && this.accept('::')) {
      this.at += source.token(this.at + 2).text === 'java' ? 3 : 1;
      return { kind: 'class', type: { name } };
    }
    const { text: next, startsLine } = source.token(this.at);
    if (next !== '(' || startsLine) return { kind: 'name', name };
    if (ARRAY_FACTORY.test(name)) return this.list().map(([, element]) => element);
    const annotation = { type: { name }, arguments: this.namedValues(), line };
    return this.takesAnnotations ? { kind: 'annotation', annotation } : UNKNOWN_VALUE;
  }

  private accept(text: string): boolean {
    const isNext = this.source.token(this.at).text === text;
    if (isNext) this.at++;
    return isNext;
  }
}
