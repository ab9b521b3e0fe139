import type { SqlSite } from '../names';

const PART = /[\p{L}_][\p{L}\d_$]*|"[^"\n]+"|`[^`\n]+`|\[[^\]\n]+\]/u.source;
/** Comments, strings and parameters, which name nothing; then dotted names; then numbers and signs. */
const TOKEN = new RegExp(
  String.raw`--[^\n]*|/\*[^]*?(?:\*/|$)|'[^']*'|[#$]\{[^}]*\}|(?<!:):\w+|((?:${PART})(?:\.(?:${PART}))*)|\d\w*|\S`,
  'gu',
);

const BEFORE_TABLE = new Set(['from', 'join', 'into', 'update', 'table', 'references', 'view', 'truncate']);
const BEFORE_CONSTRAINT = new Set(['constraint', 'index', 'key']);
/** These may stand between such a word and its name. */
const FILLERS = new Set(['if', 'not', 'exists', 'only', 'fetch', 'concurrently', 'ignore', 'lateral']);
/** Only reserved words: `name`, `type`, `date`, `value` and their like are often columns. */
const KEYWORDS = new Set(
  `add all alter and as asc auto_increment between bigint by cascade case char character check collate column create
  cross decimal default delete desc distinct drop duplicate else end false foreign full group having in inner insert int
  integer is left like limit new null offset on or order outer primary replace right select set smallint then tinyint
  true union unique unsigned using values varchar when where with`.split(/\s+/),
);
const ACTIONS: Record<string, SqlSite<unknown>['action']> = {
  select: 'select',
  with: 'select',
  from: 'select',
  insert: 'insert',
  replace: 'insert',
  merge: 'insert',
  update: 'update',
  delete: 'delete',
  truncate: 'delete',
  create: 'define',
  alter: 'define',
  drop: 'define',
};
const SQL_START =
  /^\s*(?:<script>\s*)?(?:select\s[^]*|insert\s+(?:\w+\s+){0,2}into\s|(?:merge|replace)\s+into\s|update\s+\S+(?:\s+\w+)?\s+set\s|delete\s+from\s|(?:create|alter|drop)\s+(?:unique\s+)?(?:table|index|view)\s)/i;

export interface SqlName {
  kind: 'table' | 'column' | 'constraint';
  /** As `sqlKey` gives it. */
  name: string;
  /** The number of line breaks before it. */
  lineOffset: number;
}

/**
 * The names in SQL or JPQL of any dialect, whole or in pieces. No grammar takes all of that, so a name counts as a
 * table or a constraint by the word before it, and otherwise as a column unless it is a keyword or a function.
 */
export function namesInSql(sql: string): SqlName[] {
  const names: SqlName[] = [];
  const tokens = [...sql.matchAll(TOKEN)].filter(([token]) => !/^(--|\/\*)/.test(token));
  const isAboutIndex = /^\s*(create|drop)\s+(\w+\s+){0,2}(index|trigger)\b/i.test(sql);
  let expected: SqlName['kind'] | undefined;
  let [previous, isInFrom, lineOffset, lineEnd] = ['', false, 0, sql.indexOf('\n')];
  for (const [place, { 0: token, 1: name, index }] of tokens.entries()) {
    for (; lineEnd >= 0 && lineEnd < index; lineEnd = sql.indexOf('\n', lineEnd + 1)) lineOffset++;
    const word = token.toLowerCase();
    // `ON UPDATE CASCADE`, `FOR UPDATE` and `ON DUPLICATE KEY UPDATE` have no table after them.
    const isClause = word === 'update' && ['on', 'for', 'key', 'do'].includes(previous);
    previous = word;
    if (FILLERS.has(word)) continue;
    if (!name || isClause) expected = word === ',' && isInFrom ? 'table' : undefined;
    else if (BEFORE_TABLE.has(word) || (word === 'on' && isAboutIndex))
      [expected, isInFrom] = ['table', word === 'from'];
    else if (BEFORE_CONSTRAINT.has(word)) expected = 'constraint';
    else if (KEYWORDS.has(word) && !(expected === 'table' && name === 'Order')) {
      [expected, isInFrom] = [undefined, isInFrom && word === 'as'];
    } else {
      if (expected ?? tokens[place + 1]?.[0] !== '(')
        names.push({ kind: expected ?? 'column', name: sqlKey(name), lineOffset });
      expected = undefined;
    }
  }
  return names;
}

export function actionOf(sql: string): SqlSite<unknown>['action'] {
  const words = sql.toLowerCase().match(/[a-z_]+/g) ?? [];
  return ACTIONS[words.find((word) => Object.hasOwn(ACTIONS, word)) ?? ''];
}

/** Whether a string in code begins a statement. `Select a file from the list` does not: it is neither all small nor in capitals. */
export function beginsSql(text: string): boolean {
  return SQL_START.test(text) && !/^\s*[A-Z][a-z]/.test(text);
}

/** The last part of a name, in small letters, without quotes or underscores, so that `unitPrice` finds `UNIT_PRICE`. */
export function sqlKey(name: string): string {
  const bare = name.replace(/["'`[\]_]/g, '').toLowerCase();
  return bare.slice(bare.lastIndexOf('.') + 1);
}
