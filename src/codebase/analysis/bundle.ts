const ESCAPED_CHARACTERS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' };
const SEPARATOR = /\\.|([=:\s])/g;

/** The entries of a `.properties` file, by the rules of `java.util.Properties`. The last of a repeated key stands. */
export function readBundle(text: string): { key: string; text: string }[] {
  const entries = new Map(logicalLines(text).map(splitEntry));
  return Array.from(entries, ([key, text]) => ({ key, text }));
}

/** Drops comments and blank lines, and joins each line that ends in an unescaped backslash to the next. */
function logicalLines(text: string): string[] {
  const lines: string[] = [];
  let isContinued = false;
  for (const rawLine of text.split(/\r\n|\r|\n/)) {
    const line = rawLine.replace(/^[ \t\f]+/, '');
    if (!isContinued && /^([#!]|$)/.test(line)) continue;
    const start = isContinued ? lines.pop()! : '';
    isContinued = line.replaceAll('\\\\', '').endsWith('\\');
    lines.push(start + (isContinued ? line.slice(0, -1) : line));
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
