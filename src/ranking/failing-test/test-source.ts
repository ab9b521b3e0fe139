import type { Method } from '../../protocol/method';
import { CHANGED, statementsOf, wordsOf } from '../statements';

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
  const statements = statementsOf(lines);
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
