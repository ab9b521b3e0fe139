const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\/\/.*/g;
/** The variable that a statement gives a value, or calls a method on. */
export const CHANGED = /([\p{L}_$][\p{L}\p{N}_$]*)\s*(?::[^=(]+)?=(?!=)|^\s*([\p{Ll}_][\p{L}\p{N}_$]*)\./u;

/** One statement on one line, without its strings and comments. The offsets are those of its first and last line. */
export interface Statement {
  offset: number;
  lastOffset: number;
  code: string;
}

/** A line goes on the statement before it while a parenthesis is open, or if it starts with a dot. */
export function statementsOf(lines: string[]): Statement[] {
  const statements: Statement[] = [];
  lines.forEach((line, offset) => {
    const code = line.replace(STRING_OR_COMMENT, '');
    const last = statements.at(-1);
    const isOpen = last && (last.code.split('(').length > last.code.split(')').length || /=\s*$/.test(last.code));
    if (last && (isOpen || /^\s*\??\./.test(code))) {
      last.code += ` ${code}`;
      last.lastOffset = offset;
    } else if (code.trim()) statements.push({ offset, lastOffset: offset, code });
  });
  return statements;
}

export function wordsOf(statements: string[]): Set<string> {
  return new Set(statements.join(' ').match(WORD));
}
