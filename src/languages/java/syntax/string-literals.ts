const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', s: ' ', t: '\t', '\n': '' };

/** The value of a string literal or text block, given with its quotes. */
export function stringValue(literal: string): string {
  const content = literal.startsWith('"""') ? textBlockContent(literal.slice(3, -3)) : literal.slice(1, -1);
  if (!content.includes('\\')) return content;
  return content.replace(
    /\\(?:u+([\da-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|([^]))/g,
    (_, hex: string | undefined, octal: string | undefined, character: string) => {
      if (hex) return String.fromCharCode(parseInt(hex, 16));
      return octal ? String.fromCharCode(parseInt(octal, 8)) : (ESCAPES[character] ?? character);
    },
  );
}

function textBlockContent(block: string): string {
  const lines = block.split(/\r?\n/).slice(1);
  const indent = lines
    .filter((line, index) => line.trim() || index === lines.length - 1)
    .reduce((least, line) => Math.min(least, line.length - line.trimStart().length), Infinity);
  return lines.map((line) => line.slice(indent).trimEnd()).join('\n');
}
