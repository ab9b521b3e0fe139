import { diffArrays } from 'diff';
import { sourceLanguageOf } from '../../../languages/languages';

const WORD_OR_SIGN = /[\p{L}\p{N}_$]+|\S/gu;
const RESOURCE_COMMENT = /<!--[^]*?-->|(?<!\S)#+ .*/g;
/** Beyond this many differences a place counts as rewritten, which bounds the time of a diff. */
const MAX_EDITS = 300;

export interface Token {
  text: string;
  offset: number;
}

/** What is left of a text without all that a formatter may change: blanks, comments and trailing commas. */
export function tokensOf(text: string, file: string): Token[] {
  const language = sourceLanguageOf(file);
  const tokens: Token[] = [];
  let end = 0;
  const readUpTo = (next: number): void => {
    for (const { 0: word, index } of text.slice(end, next).matchAll(WORD_OR_SIGN)) {
      if (')]}'.includes(word) && tokens.at(-1)?.text === ',') tokens.pop();
      tokens.push({ text: word, offset: end + index });
    }
  };
  for (const { 0: found, index } of text.matchAll(language?.commentOrLiteral ?? RESOURCE_COMMENT)) {
    readUpTo(index);
    end = index + found.length;
    if (!language || found.startsWith('/')) continue;
    // Line by line, since a text block is indented with its code.
    for (const line of found.matchAll(/\S(?:.*\S)?/g)) tokens.push({ text: line[0], offset: index + line.index });
  }
  readUpTo(text.length);
  return tokens;
}

export function essenceOf(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join('\n');
}

export interface TokenDiff {
  added: Token[];
  removed: Token[];
  /** The added tokens, and the one that follows each removal. */
  touched: Token[];
}

export function diffTokens(before: Token[], after: Token[]): TokenDiff {
  const [old, now] = [before, after].map((tokens) => tokens.map(({ text }) => text));
  const parts = before.length > 0 && diffArrays(old!, now!, { maxEditLength: MAX_EDITS });
  if (!parts) return { added: after, removed: before, touched: after };
  const diff: TokenDiff = { added: [], removed: [], touched: [] };
  let [left, right] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (added) diff.added.push(...after.slice(right, right + count));
    if (removed) diff.removed.push(...before.slice(left, left + count));
    if (added || removed) diff.touched.push(...after.slice(right, right + (added ? count : 1)));
    if (!added) left += count;
    if (!removed) right += count;
  }
  return diff;
}
