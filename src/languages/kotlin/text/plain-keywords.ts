import { CLASS_KEYWORD, type Shown, type Walk } from './walk';

export function keywordAt(walk: Walk, index: number, shown: Shown): string {
  const { level } = walk;
  const { text } = walk.token(index);
  const previous = walk.shownAt(walk.last);
  const next = walk.token(index + 1);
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
    if (text === 'class') walk.classNameEnd = endOfClassName(walk, index);
    return isCompanion ? 'companion object' : text;
  }
  // The grammar allows no loop as the branch of an `if`.
  if (text === 'else' && startsLoop(walk, index + 1)) return ';';
  if (text === 'else' && next.text === 'if' && startsEntry(walk, index)) return 'x';
  if (text !== 'if') return text;
  if (isGuard(walk, index)) return ',';
  return next.partner > 0 && startsLoop(walk, next.partner + 1) ? 'while' : text;
}

function startsLoop(walk: Walk, index: number): boolean {
  const { text } = walk.token(index);
  return text === 'for' || text === 'while' || text === 'do';
}

/** Whether an `else` is that of a `when`. */
export function startsEntry(walk: Walk, index: number): boolean {
  const { text } = walk.token(index + 1);
  return text === '->' || (text === 'if' && isGuard(walk, index + 1));
}

function isGuard(walk: Walk, index: number): boolean {
  if (walk.level.holds !== 'entries') return false;
  const { text, partner } = walk.token(index + 1);
  return text !== '(' || /^(->|&&|\|\||[=!]=|\??\.)$/.test(walk.token(partner + 1).text);
}

/** The index of the name after `class`, or of the end of its type parameters. */
function endOfClassName(walk: Walk, keyword: number): number {
  let index = keyword + 1;
  if (walk.token(index + 1).text !== '<') return index;
  for (let depth = 0; ++index < walk.tokens.length;) {
    const { text } = walk.token(index);
    if (text === '<') depth++;
    if ((text === '>' && --depth === 0) || text === '{') break;
  }
  return index;
}
