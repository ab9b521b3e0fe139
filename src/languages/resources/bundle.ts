const ESCAPED_CHARACTERS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' };
const SEPARATOR = /\\.|([=:\s])/g;

/** The entries of a `.properties` file, by the rules of `java.util.Properties`. The last of a repeated key stands. */
export function readBundle(text: string): { key: string; text: string; line: number }[] {
  const entries = logicalLines(text).map(({ content, line }) => {
    const [key, text] = splitEntry(content);
    return [key, { key, text, line }] as const;
  });
  return [...new Map(entries).values()];
}

/** Drops comments and blank lines, and joins each line that ends in an unescaped backslash to the next. */
function logicalLines(text: string): { content: string; line: number }[] {
  const lines: { content: string; line: number }[] = [];
  let isContinued = false;
  for (const [index, rawLine] of text.split(/\r\n|\r|\n/).entries()) {
    const line = rawLine.replace(/^[ \t\f]+/, '');
    if (!isContinued && /^([#!]|$)/.test(line)) continue;
    const start = isContinued ? lines.pop()! : { content: '', line: index + 1 };
    isContinued = line.replaceAll('\\\\', '').endsWith('\\');
    lines.push({ ...start, content: start.content + (isContinued ? line.slice(0, -1) : line) });
  }
  return lines;
}

function splitEntry(line: string): [string, string] {
  let keyEnd = line.length;
  for (const { 1: separator, index } of line.matchAll(SEPARATOR)) {
    if (separator === undefined) continue;
    keyEnd = index;
    break;
  }
  return [withoutEscapes(line.slice(0, keyEnd)), withoutEscapes(line.slice(keyEnd).replace(/^\s*[=:]?\s*/, ''))];
}

function withoutEscapes(text: string): string {
  return text.replace(/\\(?:u([0-9a-fA-F]{4})|(.))/g, (_, hex: string | undefined, character: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPED_CHARACTERS[character] ?? character),
  );
}
