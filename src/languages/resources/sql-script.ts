import type { Resource, Span } from './resource';

/** Comments, quoted text, PostgreSQL's quoted bodies, and what ends a statement. */
const TOKEN =
  /--[^\n]*|^#[^\n]*|\/\*[^]*?(?:\*\/|$(?![^]))|'(?:\\'(?![,);\s])|\\\\|[^'])*'|"[^"\n]*"|`[^`\n]*`|(\$\w*\$)[^]*?\1|(;|^(?:GO|\/)[ \t\r]*$)|[^\s;'"`$/-]+|\S/gim;
const NAME = String.raw`((?:[\w$]+|"[^"]+"|\x60[^\x60]+\x60|\[[^\]]+\])(?:\.(?:[\w$]+|"[^"]+"|\x60[^\x60]+\x60|\[[^\]]+\]))*)`;
const SUBJECT = new RegExp(
  String.raw`\b(?:(?:index|trigger)\b[^(;]{0,200}?\bon|table|view|into|update|from|sequence|function|procedure|type|column)\s+(?:if\s+(?:not\s+)?exists\s+|only\s+)?${NAME}`,
  'i',
);
/** Rows of data hold no names, and can be most of a script. */
const ROWS = /^((?:insert|replace)\b[^]*?\bvalues)\b[^]*/i;

/** Stands for the statements before the first table, which make a database, a user or a session. */
const SETUP = 'setup';

interface Statement extends Span {
  docStart: number;
}

/** A migration, or a script of schema or data: each run of statements about one table is a place. */
export function readSqlScript(resource: Resource): void {
  const runs: { subject: string; statements: Statement[] }[] = [];
  for (const statement of statementsOf(resource.text)) {
    const subject = subjectOf(resource.text.slice(statement.start, Math.min(statement.end, statement.start + 500)));
    const last = runs.at(-1);
    if (last && (!subject || subject.toLowerCase() === last.subject.toLowerCase())) last.statements.push(statement);
    else runs.push({ subject: subject ?? SETUP, statements: [statement] });
  }
  for (const { subject, statements } of runs) {
    const sqls = statements.map(({ start, end }) => resource.text.slice(start, end));
    const place = resource.addPlace({
      ...statements[0]!,
      end: statements.at(-1)!.end,
      kind: sqls.every((sql) => ROWS.test(sql)) ? 'table data' : 'migration',
      owner: resource.baseName,
      name: subject,
      signature: subject,
    });
    const seen = new Set<string>();
    for (const [index, { start }] of statements.entries()) {
      const sql = sqls[index]!.replace(ROWS, '$1');
      if (!seen.has(sql)) resource.addEntry('sql', '', start, place, sql);
      seen.add(sql);
    }
  }
}

function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let current: Statement | undefined;
  let docStart: number | undefined;
  for (const { 0: token, 2: ending, index } of text.matchAll(TOKEN)) {
    if (/^(--|#|\/\*)/.test(token)) docStart ??= index;
    else if (ending) {
      if (current && ending === ';') current.end = index + 1;
      current = docStart = undefined;
    } else {
      if (!current) statements.push((current = { docStart: docStart ?? index, start: index, end: index }));
      current.end = index + token.length;
    }
  }
  return statements;
}

function subjectOf(sql: string): string | undefined {
  const [match, name] = SUBJECT.exec(sql) ?? [];
  // `COMMENT ON COLUMN orders.total` is about the table.
  return name
    ?.replace(/["`[\]]/g, '')
    .split('.')
    .at(/^column/i.test(match!) ? -2 : -1);
}
