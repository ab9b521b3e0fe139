const IMPORT = /^[ \t]*(import +(?:static +)?[\w.$`]+\*?(?: as \w+)?) *(;?) *(?:\/\/.*)?$/gm;
const PACKAGE = /^[ \t]*package +[\w.`]+ *;? *(?:\/\/.*)?$/m;

export function withoutImports(code: string): string {
  return code.replace(IMPORT, '').replace(PACKAGE, '');
}

/** Adds the imports of `code` that `text` lacks. One that names another class of the same name takes its place. */
export function withImportsOf(text: string, code: string): string {
  return [...code.matchAll(IMPORT)].reduce((result, match) => withImport(result, match[1]!, match[2]!), text);
}

function withImport(text: string, wanted: string, end: string): string {
  const present = [...text.matchAll(IMPORT)];
  const wildcard = wanted.replace(/(?<=\.)[\w$]+$/, '*');
  if (present.some((match) => match[1] === wanted || match[1] === wildcard)) return text;
  const className = (declaration: string): string | undefined => /^import\s+[\w.$]+\.([\w$]+)$/.exec(declaration)?.[1];
  const rival = present.find((match) => className(wanted) && className(match[1]!) === className(wanted));
  if (rival) return `${text.slice(0, rival.index)}${wanted}${end}${text.slice(rival.index + rival[0].length)}`;

  const earlier = present.findLast((match) => match[1]! < wanted && !match[1]!.startsWith('import static'));
  if (earlier) return insertAt(text, earlier.index + earlier[0].length, `\n${wanted}${end}`);
  if (present[0]) return insertAt(text, present[0].index, `${wanted}${end}\n`);
  const packageLine = PACKAGE.exec(text);
  return packageLine
    ? insertAt(text, packageLine.index + packageLine[0].length, `\n\n${wanted}${end}`)
    : `${wanted}${end}\n\n${text}`;
}

function insertAt(text: string, offset: number, addition: string): string {
  return text.slice(0, offset) + addition + text.slice(offset);
}
