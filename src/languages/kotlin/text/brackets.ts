import { NO_TOKEN, type Token } from './tokens';

const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

/** The tokens with every brace matched, and with their partners set. Braces that had to be mended are errors. */
export function withMatchedBrackets(written: Token[], text: string, errorLines: number[]): Token[] {
  let surplus = 0;
  for (const token of written) surplus += token.text === '{' ? 1 : token.text === '}' ? -1 : 0;
  const tokens = surplus === 0 && pair(written) ? written : balanced(written, surplus, text, errorLines);
  if (tokens !== written) pair(tokens);
  return tokens;
}

/** Tells whether every closing brace found a partner. A parenthesis that is left open ends with its block. */
function pair(tokens: Token[]): boolean {
  const open: number[] = [];
  const innermost = (): Token | undefined => tokens[open.at(-1) ?? -1];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] ?? NO_TOKEN;
    if (token.kind !== 'symbol') continue;
    token.partner = -1;
    const { text } = token;
    if (text === '(' || text === '[' || text === '{') open.push(index);
    if (text !== ')' && text !== ']' && text !== '}') continue;
    if (text === '}') while (open.length > 0 && innermost()?.text !== '{') open.pop();
    const opener = innermost();
    if (opener && opener.text === OPENERS[text]) {
      opener.partner = index;
      token.partner = open.pop() ?? -1;
    } else if (text === '}') return false;
  }
  return true;
}

/** Adds or drops closing braces where the indentation suggests, or an unfinished function would swallow the rest. */
function balanced(written: Token[], surplus: number, text: string, errorLines: number[]): Token[] {
  const tokens: Token[] = [];
  /** For each open brace, the indentation of its line. */
  const open: number[] = [];
  const close = (): void => {
    const { end, line } = tokens.at(-1) ?? NO_TOKEN;
    tokens.push({ ...NO_TOKEN, text: '}', start: end, end, line });
    errorLines.push(line);
    open.pop();
    surplus--;
  };
  let indentation = 0;
  for (const token of written) {
    const closes = token.text === '}';
    if (token.startsLine) {
      indentation = columnOf(token, text);
      while (surplus > 0 && indentation + Number(closes) <= (open.at(-1) ?? -1) && token.text !== '{') close();
    }
    const isEarly = surplus < 0 && token.startsLine && indentation > (open.at(-1) ?? 0);
    if (closes && (open.length === 0 || isEarly)) {
      errorLines.push(token.line);
      surplus++;
      continue;
    }
    if (token.text === '{') open.push(indentation);
    if (closes) open.pop();
    tokens.push(token);
  }
  while (open.length > 0) close();
  return tokens;
}

export function columnOf({ start }: Token, text: string): number {
  return start - text.lastIndexOf('\n', start) - 1;
}
