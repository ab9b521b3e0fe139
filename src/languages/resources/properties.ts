import type { Span } from './resource';

const ESCAPED_CHARACTERS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' };
const SEPARATOR = /\\.|([=:\s])/g;
/** Spring Boot begins another document at such a comment. */
const DOCUMENT_BREAK = /^[#!]---\s*$/;

export interface Property extends Span {
  key: string;
  value: string;
}

/** The entries of a `.properties` file, by the rules of `java.util.Properties`, for each of its documents. */
export function readProperties(text: string): Property[][] {
  const documents: Property[][] = [[]];
  let pending: { line: string; start: number } | undefined;
  for (const { 1: indent = '', 2: line = '', index } of text.matchAll(/([ \t\f]*)([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (!pending && /^([#!]|$)/.test(line)) {
      if (DOCUMENT_BREAK.test(line)) documents.push([]);
      continue;
    }
    const start = index + indent.length;
    pending ??= { line: '', start };
    const isContinued = line.replaceAll('\\\\', '').endsWith('\\');
    pending.line += isContinued ? line.slice(0, -1) : line;
    if (isContinued) continue;
    documents.at(-1)!.push({ ...splitEntry(pending.line), start: pending.start, end: start + line.length });
    pending = undefined;
  }
  return documents;
}

function splitEntry(line: string): { key: string; value: string } {
  let keyEnd = line.length;
  for (const { 1: separator, index } of line.matchAll(SEPARATOR)) {
    if (separator === undefined) continue;
    keyEnd = index;
    break;
  }
  return {
    key: withoutEscapes(line.slice(0, keyEnd)),
    value: withoutEscapes(line.slice(keyEnd).replace(/^\s*[=:]?\s*/, '')),
  };
}

/** Android's strings have the same escapes. */
export function withoutEscapes(text: string): string {
  return text.replace(/\\(?:u([0-9a-fA-F]{4})|(.))/g, (_, hex: string | undefined, character: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPED_CHARACTERS[character] ?? character),
  );
}
