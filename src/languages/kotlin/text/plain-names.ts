import { CLASS_KEYWORD, LEAVES_LINE_OPEN, type Shown, type Walk } from './walk';

/** A name is shown as `x`, unless it is a keyword where it stands. */
export function nameAt(walk: Walk, index: number, shown: Shown, startsLine: boolean): string {
  const { level } = walk;
  const { text } = walk.token(index);
  const previous = walk.shownAt(walk.last);
  const next = walk.token(index + 1);
  const startsMember =
    level.holds === 'members' && (/^[{};]$/.test(previous) || (startsLine && !LEAVES_LINE_OPEN.test(previous)));
  switch (text) {
    case 'constructor':
      if (next.text === '(' && walk.last === walk.classNameEnd) return '';
      return startsMember && next.text === '(' ? member(walk, text, shown) : 'x';
    case 'init':
      return startsMember && next.text === '{' && walk.outer.length > 0 ? member(walk, text, shown) : 'x';
    case 'get':
    case 'set':
      return level.followsProperty && !/^(=|\??\.|::|va[lr]|by)$/.test(previous)
        ? accessorAt(walk, index, shown, startsMember)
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
      if (!level.header || next.kind !== 'name' || walk.token(index + 2).text !== ':') return 'x';
      level.delegates = false;
      return text;
    case 'catch':
    case 'finally':
      return previous === '}' && next.text === (text === 'catch' ? '(' : '{') ? text : 'x';
    default:
      return isUntypedParameter(walk, previous, next.text) ? 'x:x' : 'x';
  }
}

function member(walk: Walk, keyword: string, shown: Shown): string {
  walk.level.followsProperty = false;
  shown.before = '\n';
  return keyword;
}

function accessorAt(walk: Walk, index: number, shown: Shown, startsMember: boolean): string {
  const { text } = walk.token(index);
  const next = walk.token(index + 1);
  const isBare = (startsMember || shown.modifiers) && (next.startsLine || /^[;}]$/.test(next.text));
  const hasBody =
    next.text === '(' &&
    (text === 'get') === (next.partner === index + 2) &&
    /^[={:]$/.test(walk.token(next.partner + 1).text);
  if (!isBare && !hasBody) return 'x';
  const previous = walk.shown[walk.last];
  if (previous?.text === ';') previous.text = '';
  if (isBare) return '';
  shown.before = '\n';
  return text;
}

/** The grammar wants a type in `fun(item) { }`. */
function isUntypedParameter({ level }: Walk, previous: string, next: string): boolean {
  return level.listsParameters === true && /^[(,]$/.test(previous) && /^[),]$/.test(next);
}
