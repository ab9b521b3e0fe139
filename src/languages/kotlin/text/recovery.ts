import type { SyntaxNode } from '../../parsing/tree';
import { columnOf } from './brackets';
import { endOfTypeArguments } from './modifiers';
import type { Source } from './source';
import type { Shown } from './walk';

/*
 * After an error the grammar often gives up on a whole class. So each declaration and statement of a broken file is
 * tried alone, and the least of it is hidden that lets it parse.
 */

type Range = [start: number, end: number];
type Holds = NonNullable<Shown['holds']> | 'file';

const SURROUNDINGS: Record<Holds, [string, string]> = {
  file: ['', ''],
  members: ['object x {', '}'],
  constants: ['class x {', '}'],
  code: ['x {', '}'],
  entries: ['when {', '}'],
};
const BEFORE_BRACE = { members: 'object ', constants: 'class x ', code: 'x ', entries: 'when ' };
const CONTINUES_ITEM = /^([)\]>{:=,]|\??\.|\?:|&&|\|\||get|set|by|where|catch|finally)$/;

/** Adds the lines of the errors to the source's. */
export function parseLeniently(source: Source): SyntaxNode {
  const whole: Range = [source.header.end, source.tokens.length];
  const first = source.parse(...whole);
  const [firstError] = first.errorOffsets;
  if (firstError === undefined) return first.root;
  mend(source, whole, 'file');
  if (source.errorLines.length === 0) source.errorLines.push(source.token(firstError).line);
  return source.parse(...whole).root;
}

function mend(source: Source, range: Range, holds: Holds): void {
  for (const item of itemsIn(source, range)) {
    const findError = (): number | undefined => source.parse(...item, ...SURROUNDINGS[holds]).errorOffsets[0];
    if (findError() === undefined) continue;
    const braces = groupsIn(source, item, '{');
    for (const [start, end] of braces) mend(source, [start + 1, end], source.shown[start]?.holds ?? 'code');
    const error = findError();
    if (error === undefined) continue;
    source.errorLines.push(source.token(error).line);
    for (const group of groupsIn(source, item, '(')) hideBrokenElements(source, group);
    finish(source, item);
    if (findError() === undefined) continue;
    keepSkeleton(source, item, braces, holds);
    if (findError() !== undefined && !braces.some(([start]) => source.shown[start]?.holds === 'constants'))
      hide(source, item);
  }
}

/** The declarations or statements in a range, as the indentation tells them apart. */
function itemsIn(source: Source, [start, end]: Range): Range[] {
  const items: Range[] = [];
  let indentation = Infinity;
  for (let index = start; index < end; index++) {
    const shown = source.shown[index];
    if (!shown?.text) continue;
    const token = shown.modifiers?.first ?? source.token(index);
    const column = token.startsLine ? columnOf(token, source.text) : Infinity;
    const isDeclaration = /^(fun|class|interface)$/.test(shown.text) && source.token(index + 1).kind === 'name';
    const continues = CONTINUES_ITEM.test(shown.text) || (shown.text === 'else' && !shown.before);
    let item = items.at(-1);
    if (!item || (token.startsLine && column <= indentation && !continues) || isDeclaration) {
      items.push((item = [index, index]));
      indentation = column;
    }
    index = Math.max(index, source.token(index).partner);
    item[1] = index + 1;
  }
  return items;
}

/** The outermost pairs of one kind of bracket that lie within no braces. */
function groupsIn(source: Source, [start, end]: Range, bracket: string): Range[] {
  const groups: Range[] = [];
  for (let index = start; index < end; index++) {
    const { text, partner } = source.token(index);
    if (partner < index || !source.shown[index]?.text) continue;
    if (text === bracket) groups.push([index, partner]);
    if (text === bracket || text === '{') index = partner;
  }
  return groups;
}

/** Hides each parameter or argument in parentheses that is neither. */
function hideBrokenElements(source: Source, [opening, closing]: Range): void {
  for (let start = opening + 1, index = start; index <= closing; index++) {
    const { text, partner } = source.token(index);
    if (text !== ',' && index < closing) {
      index = Math.max(index, partner, text === '<' ? endOfTypeArguments(source.tokens, index) - 1 : 0);
      continue;
    }
    const fits = (prefix: string): boolean => source.parse(start, index, prefix, ')').errorOffsets.length === 0;
    const isTyped = source.token(opening - 2).text === 'fun' || source.token(opening - 2).text === 'class';
    if (!fits('class x(') && (isTyped || !(fits('x(') || fits('for ('))))
      hide(source, [start, Math.min(index + 1, closing)]);
    start = index + 1;
  }
}

/** Drops an operator that nothing follows, and closes the parentheses that are open. */
function finish(source: Source, [start, end]: Range): void {
  const shown = source.shown.slice(start, end);
  let closers = '';
  shown.forEach(({ text }, offset) => {
    if (source.token(start + offset).partner >= 0) return;
    if (text === '(' || text === '[') closers = (text === '(' ? ')' : ']') + closers;
  });
  for (const last of shown.reverse()) {
    if (/^([-+*/%=.,:<!?&|]*|by|as|is|in|else)$/.test(last.text)) last.text = '';
    else return void (last.text += closers);
  }
}

/** Keeps only a declaration's name, and what is in braces. */
function keepSkeleton(source: Source, [start, end]: Range, braces: Range[], holds: Holds): void {
  const keyword = source.shown[start]?.text ?? '';
  const isDeclaration = /^(fun|va[lr]|class|interface|(companion )?object)$/.test(keyword);
  const body = braces.findLast(([opening]) => (source.shown[opening]?.holds === 'code') === /^(fun|va)/.test(keyword));
  const kept = isDeclaration ? (body ? [body] : []) : holds === 'code' || holds === 'file' ? braces : [];
  let name = start + 1;
  if (keyword === 'fun') while (name + 1 < end && !/^[({=]$/.test(source.token(name + 1).text)) name++;
  let hidden = start + Number(isDeclaration);
  for (const [opening, closing] of [...kept, [end, end] as Range]) {
    hide(source, [hidden, opening]);
    hidden = closing + 1;
    const brace = opening < end ? source.shown[opening] : undefined;
    if (!brace?.holds) continue;
    source.shown[closing]!.text = '}';
    brace.before = isDeclaration ? (keyword[0] === 'v' ? '=' : '') : `\n${BEFORE_BRACE[brace.holds]}`;
  }
  const shownName = source.shown[name];
  if (isDeclaration && shownName && name < end && source.token(name).kind === 'name') {
    shownName.text = keyword === 'fun' ? 'x()' : 'x';
  }
}

function hide(source: Source, range: Range): void {
  for (const shown of source.shown.slice(...range)) shown.text = '';
}
