import type { Method } from '../../protocol/method';

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\/\/.*/g;
/** The variable that a statement gives a value, or calls a method on. */
const CHANGED = /([\p{L}_$][\p{L}\p{N}_$]*)\s*(?::[^=(]+)?=(?!=)|^\s*([\p{Ll}_][\p{L}\p{N}_$]*)\./u;
const ASSERTION = /^\s*(\w+\.)*(assert|verify|check)/;

/** The words of a test, by how near they stand to its failure. */
export interface TestSource {
  /** Up to the failure. */
  text: string;
  /** Of the statement that failed. Of the whole test if the line is not known. */
  failing: ReadonlySet<string>;
  /** Of the earlier statements that made the values which the failing one uses. */
  feeding: ReadonlySet<string>;
  /** Of all that ran. */
  ran: ReadonlySet<string>;
}

export function splitAtFailure(text: string, { startLine, endLine }: Method, line: number | undefined): TestSource {
  const lines = text.split('\n').slice(startLine - 1, endLine);
  const statements = statementsOf(lines.map((own) => own.replace(STRING_OR_COMMENT, '')));
  const ran = statements
    .filter(({ offset }) => line === undefined || startLine + offset <= line)
    .map(({ code }) => code);
  const failing = wordsOf(line === undefined ? ran : ran.slice(-1));
  const feeding = new Set<string>();
  const defined = new Set<string>();
  for (const code of ran.slice(0, -1).reverse()) {
    const [, assigned, receiver] = CHANGED.exec(code) ?? [];
    const name = assigned ?? receiver ?? '';
    if (ASSERTION.test(code) || defined.has(name) || !(failing.has(name) || feeding.has(name))) continue;
    if (assigned) defined.add(assigned);
    for (const word of wordsOf([code])) feeding.add(word);
  }
  const textThatRan = lines.slice(0, statements[ran.length]?.offset).join('\n');
  return { text: textThatRan, failing, feeding, ran: wordsOf(ran) };
}

/** A line goes on the statement before it while a parenthesis is open, or if it starts with a dot. */
function statementsOf(lines: string[]): { offset: number; code: string }[] {
  const statements: { offset: number; code: string }[] = [];
  lines.forEach((code, offset) => {
    const last = statements.at(-1);
    const isOpen = last && (last.code.split('(').length > last.code.split(')').length || /=\s*$/.test(last.code));
    if (last && (isOpen || /^\s*\??\./.test(code))) last.code += ` ${code}`;
    else if (code.trim()) statements.push({ offset, code });
  });
  return statements;
}

function wordsOf(statements: string[]): Set<string> {
  return new Set(statements.join(' ').match(WORD));
}
