import type { ReportedPart } from '../report';
import { WORDINGS } from './wordings';

const MAX_OF_A_WORDING = 60;
const MAX_STATEMENTS = 5;
/** Spring's and MyBatis's messages go on after a statement with `;`, `]` or `###`. */
const STATEMENT =
  /\b(?:select\s[^;#]{1,3000}?\sfrom|insert\s+into|update(?=\s+\S{1,100}(?:\s+\w{1,30})?\s+set\s)|delete\s+from|(?:create|alter)\s+table)\s(?:[^;\]#\n]|\n(?=\s|(?:from|where|and|or|set|values|left|inner|join|order|group)\b)){1,3000}/gi;
/** Where MyBatis's `###` was taken for a heading, and where other drivers go on. */
const AFTER_STATEMENT = / (?:Cause|Parameters|Query|Call): .*| \[\d{5}-\d{1,3}$/;

/** The beans, settings, SQL, templates and resource files that a text names. Those of one wording are in printed order. */
export function findParts(text: string): ReportedPart[] {
  const named = WORDINGS.flatMap(({ kind, pattern }) => {
    const parts = new Map<string, ReportedPart>();
    for (const { groups: { name = '', table, line } = {} } of text.matchAll(pattern)) {
      const part = {
        kind,
        name: unquoted(name),
        ...(table && { table: unquoted(table) }),
        ...(line && { line: +line }),
      };
      if (parts.set(JSON.stringify(part), part).size >= MAX_OF_A_WORDING) break;
    }
    return [...parts.values()];
  });
  // "Select a file from the list" is no SQL.
  const statements = (text.match(STATEMENT) ?? []).filter((sql) => !/^[A-Z][a-z]/.test(sql) && /[=?*(_]/.test(sql));
  const last = [
    ...new Set(statements.map((sql) => sql.replace(/\s+/g, ' ').replace(AFTER_STATEMENT, '').trim())),
  ].slice(-MAX_STATEMENTS);
  return [...named, ...last.map((name): ReportedPart => ({ kind: 'SQL', name }))];
}

function unquoted(name: string): string {
  return name.replace(/["`\]]\.["`[]?|\.["`[]/g, '.').replace(/\.$/, '');
}
