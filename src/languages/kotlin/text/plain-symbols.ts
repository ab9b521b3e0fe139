import { endOfTypeArguments } from './modifiers';
import { startsEntry } from './plain-keywords';
import { CLASS_KEYWORD, type Shown, type Walk } from './walk';

export function symbolAt(walk: Walk, index: number, shown: Shown, startsLine: boolean): string {
  const { level } = walk;
  const { text, partner } = walk.token(index);
  const next = walk.token(index + 1).text;
  switch (text) {
    case '{':
    case '(':
    case '[':
      if (text === '{') shown.holds = openBrace(walk, shown);
      if (partner > 0) walk.enter(shown.holds);
      return text === '[' && next === ']' ? '0' : text;
    case '}':
    case ')':
    case ']':
      if (partner >= 0) walk.level = walk.outer.pop() ?? level;
      if (text === '}') shown.before = '\n';
      return text === ']' && partner === index - 1 ? '' : text;
    case '<':
      return startsTypeArguments(walk, index) ? '<*,' : text;
    case ',':
      return /^([)\]>]|->)$/.test(next) ? '' : text;
    case ';':
      level.header = '';
      if (level.holds === 'constants') {
        level.holds = 'members';
        return text;
      }
      if (next === 'else' && !startsEntry(walk, index + 1)) return '';
      return /^([;{]|->|)$/.test(walk.shownAt(walk.last)) ? '' : text;
    case '::':
    case '+':
    case '-':
      // On a new line these start a statement.
      if (startsLine && level.holds && endsOperand(walk)) shown.before = ';';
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

function endsOperand(walk: Walk): boolean {
  const { text, partner } = walk.token(walk.last);
  if (text === ')') return !/^(if|for|while)$/.test(walk.token(partner - 1).text);
  return /^([x0}\]]|}")$/.test(walk.shownAt(walk.last));
}

function openBrace(walk: Walk, shown: Shown): Shown['holds'] {
  const { level } = walk;
  const isClassBody = CLASS_KEYWORD.test(level.header);
  level.header = '';
  // One more supertype keeps a class's body from being read as a lambda after its delegate.
  if (isClassBody && level.delegates) shown.before = ',x';
  if (isClassBody) return level.isEnum ? 'constants' : 'members';
  if (level.holds === 'constants') return 'members';
  const { text, partner } = walk.token(walk.last);
  return (text === ')' ? walk.token(partner - 1).text : text) === 'when' ? 'entries' : 'code';
}

/** `f<T>(a)` could be two comparisons, which a star as its first type argument rules out. */
function startsTypeArguments(walk: Walk, index: number): boolean {
  if (walk.shownAt(walk.last) !== 'x' || walk.level.header) return false;
  const { kind, text } = walk.token(endOfTypeArguments(walk.tokens, index));
  return text === '(' || text === '{' || kind === 'label';
}
