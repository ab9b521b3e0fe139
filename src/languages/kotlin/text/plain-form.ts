import { ModifierReader, type Modifiers } from './modifiers';
import { keywordAt, startsEntry } from './plain-keywords';
import { nameAt } from './plain-names';
import { symbolAt } from './plain-symbols';
import { Piece, type Token } from './tokens';
import { LEAVES_LINE_OPEN, Walk, type Shown } from './walk';

/*
 * The grammar takes names such as `open` for keywords, misreads annotations, never returns from one at the end of a
 * text, and lacks newer syntax. So it is shown a plain form of the tokens, which has the same shape: every name is `x`
 * and every literal `0`, and there are no modifiers, annotations or labels. All else is read from the tokens.
 */

const CONTINUES_LINE = new Set(['.', '?.', '?:', '&&', '||', ':', '=', ',', '{', 'catch', 'finally', 'by', 'where']);

/** `start` is the index of the first token after the imports. */
export function plainFormOf(tokens: Token[], start: number): Shown[] {
  const walk = new Walk(tokens);
  const reader = new ModifierReader(tokens);
  let modifiers: Modifiers | undefined;
  for (let index = start; index < tokens.length; index++) {
    const found = reader.readAt(index);
    if (found) [modifiers, index] = found;
    const shown = walk.shown[index];
    if (!shown) break;
    const startsLine = (modifiers?.first ?? walk.token(index)).startsLine;
    shown.modifiers = modifiers;
    shown.text = textAt(walk, index, shown, startsLine);
    // The modifiers of a primary constructor pass to its parameters.
    if (walk.token(index).text !== 'constructor' || shown.text) modifiers = undefined;
    if (!shown.text) continue;
    if (startsLine && !continuesLine(walk, index, shown.text)) breakLine(walk, shown);
    walk.last = index;
  }
  return walk.shown;
}

function continuesLine(walk: Walk, index: number, text: string): boolean {
  if (text === 'else') return !startsEntry(walk, index);
  return CONTINUES_LINE.has(text) || (text === '(' && walk.last === walk.classNameEnd);
}

function breakLine(walk: Walk, shown: Shown): void {
  const { level } = walk;
  shown.before += '\n';
  const isOpen =
    LEAVES_LINE_OPEN.test(walk.shownAt(walk.last)) ||
    /^([>)(]|class|interface|(companion )?object|val|var|fun)$/.test(shown.text);
  if (!isOpen) level.header = '';
}

function textAt(walk: Walk, index: number, shown: Shown, startsLine: boolean): string {
  const { kind, text } = walk.token(index);
  if (kind === 'name') return nameAt(walk, index, shown, startsLine);
  if (kind === 'keyword') return keywordAt(walk, index, shown);
  if (kind === 'symbol') return symbolAt(walk, index, shown, startsLine);
  return kind === 'string' && text !== Piece.Whole ? text : '0';
}
