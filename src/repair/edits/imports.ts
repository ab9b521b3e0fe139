const IMPORT = /^[ \t]*(import\s+(?:static\s+)?[\w.$]+(?:\.\*)?)\s*;.*$/gm;
const PACKAGE = /^[ \t]*package\s+[\w.]+\s*;.*$/m;

/** Adds the imports of `code` that `text` lacks. One that names another class of the same name takes its place. */
export function withImportsOf(text: string, code: string): string {
  return [...code.matchAll(IMPORT)].reduce((result, match) => withImport(result, match[1]!), text);
}

function withImport(text: string, wanted: string): string {
  const present = [...text.matchAll(IMPORT)];
  const wildcard = wanted.replace(/[\w$]+$/, '*');
  if (present.some((match) => match[1] === wanted || match[1] === wildcard)) return text;
  const className = (declaration: string): string | undefined => /^import\s+[\w.$]+\.([\w$]+)$/.exec(declaration)?.[1];
  const rival = present.find((match) => className(wanted) && className(match[1]!) === className(wanted));
  if (rival) return `${text.slice(0, rival.index)}${wanted};${text.slice(rival.index + rival[0].length)}`;

  const earlier = present.findLast((match) => match[1]! < wanted && !match[1]!.startsWith('import static'));
  if (earlier) return insertAt(text, earlier.index + earlier[0].length, `\n${wanted};`);
  if (present[0]) return insertAt(text, present[0].index, `${wanted};\n`);
  const packageLine = PACKAGE.exec(text);
  return packageLine
    ? insertAt(text, packageLine.index + packageLine[0].length, `\n\n${wanted};`)
    : `${wanted};\n\n${text}`;
}

function insertAt(text: string, offset: number, addition: string): string {
  return text.slice(0, offset) + addition + text.slice(offset);
}
