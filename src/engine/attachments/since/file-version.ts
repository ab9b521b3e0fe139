import type { MethodOutline, Outline } from '../../../facts/outline';
import { type Token, tokensOf } from './tokens';

const IMPORT = /^[ \t]*import\s+(?:static\s+)?[\w$.]+\.([\w$]+)(?: +as +(\w+))?(?![\w$.])/gm;
const STORAGE = /^(static|volatile|transient)$/;

/** One version of a file, cut into its places and what they depend on. */
export class FileVersion {
  readonly places: readonly MethodOutline[];
  private readonly tokens: Token[];
  private readonly lineStarts: number[];

  constructor(
    private readonly text: string,
    file: string,
    private readonly outline: { methods: readonly MethodOutline[]; types: Readonly<Outline['types']> },
  ) {
    this.places = outline.methods;
    this.tokens = tokensOf(text, file);
    this.lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  }

  tokensIn({ start, end }: { start: number; end: number }): Token[] {
    const indexAt = (offset: number): number => countWhile(this.tokens, (token) => token.offset < offset);
    return this.tokens.slice(indexAt(start), indexAt(end));
  }

  /** By the name that each gives the file. */
  imports(): Map<string, Token[]> {
    return new Map(
      [...this.text.matchAll(IMPORT)].map(({ 0: all, 1: name, 2: alias, index }) => [
        alias ?? name!,
        this.tokensIn({ start: index, end: index + all.length }),
      ]),
    );
  }

  /** By name: a field's storage, the end of its type, and the rest of its first line. */
  fields(): Map<string, Token[]> {
    const names = new Set(this.outline.types.flatMap(({ fields }) => fields));
    const fields = new Map<string, Token[]>();
    this.outerTokens().forEach((token, at, tokens) => {
      const [previous, next = ''] = [tokens[at - 1], tokens[at + 1]?.text];
      if (!names.has(token.text) || fields.has(token.text) || !/^[=;:(,]$/.test(next) || previous?.text === '.') return;
      const [line = 0] = this.linesOf([token]);
      const own = this.tokensIn({ start: this.lineStarts[line - 1]!, end: this.lineStarts[line] ?? Infinity });
      const [before, rest] = [own.slice(0, own.indexOf(token)), own.slice(own.indexOf(token))];
      const type = previous && /[\w>\]]$/.test(previous.text) ? [previous] : [];
      // An enum's constant gains a comma when another is put after it.
      const isBare = next === ';' || next === ',';
      const value = isBare ? [token] : rest.filter(({ text }) => text !== ';' && text !== ',');
      fields.set(token.text, [...before.filter(({ text }) => STORAGE.test(text)), ...type, ...value]);
    });
    return fields;
  }

  /** By name: a type's annotations, modifiers and supertypes. */
  headings(): Map<string, Token[]> {
    const headings = new Map<string, Token[]>();
    for (const { name, startLine, endLine } of this.outline.types.filter(({ name }) => !/\$\d/.test(name))) {
      const span = { start: this.lineStarts[startLine - 1]!, end: this.lineStarts[endLine] ?? Infinity };
      headings.set(name, headingOf(this.tokensIn(span)));
    }
    return headings;
  }

  linesOf(tokens: readonly Token[]): number[] {
    return [...new Set(tokens.map(({ offset }) => countWhile(this.lineStarts, (start) => start <= offset)))];
  }

  textsOf(tokens: readonly Token[]): string[] {
    return this.linesOf(tokens).map((line) => this.text.slice(this.lineStarts[line - 1], this.lineStarts[line]).trim());
  }

  /** Those outside all places but fields. */
  private outerTokens(): Token[] {
    const inner = new Set(this.places.flatMap((place) => (place.kind === 'field' ? [] : this.tokensIn(place))));
    return this.tokens.filter((token) => !inner.has(token));
  }
}

/** Up to the body, without the parameters of a constructor, which is a place of its own. */
function headingOf(tokens: Token[]): Token[] {
  const heading: Token[] = [];
  let [depth, isKept] = [0, true];
  for (const token of tokens) {
    if (depth === 0 && token.text === '{') break;
    if (depth === 0) isKept = token.text !== '(' || heading.at(-2)?.text === '@';
    depth += Number(token.text === '(') - Number(token.text === ')');
    if (isKept) heading.push(token);
  }
  return heading;
}

/** How many items at the start of a sorted list pass a test. */
function countWhile<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}
