import { IDENTIFIER } from './identifiers';
import type { Location } from './report';
import { SOURCE_ENDING } from './source-files';

export const WEB_ADDRESS = /\b(?:https?|ftp):\/\/[^\s<>"|\]]{1,2000}/g;

const PATH_CHARACTER = `${IDENTIFIER.replace('\\u3040-\\ud7ff', '')}./\\\\%@+~-`;
const SOURCE_PATH = new RegExp(
  `(?<![${PATH_CHARACTER}])[${PATH_CHARACTER}]{1,500}\\.${SOURCE_ENDING}(?![\\w.]\\w|\\w)`,
  'g',
);
const SOURCE_FILE = new RegExp(`\\.${SOURCE_ENDING}$`);
const RANGE = '(\\d{1,6})(?:C\\d{1,4})?(?:(?: ?[-–] ?L?| to |&lineEnd=)(\\d{1,6}))?';
const LINES_AFTER_PATH = [
  /^(?:\?[^\s#]{0,200})?#lines-(\d{1,6})(?::(\d{1,6}))?/,
  new RegExp(`^(?:[?;][^\\s#]{0,200})?#(?:[Lln]|\\w{1,100}\\.${SOURCE_ENDING}-)?${RANGE}`),
  new RegExp(`^(?:&[^\\s&]{1,100}){0,4}?[&?]line=${RANGE}`),
  new RegExp(
    `^(?::\\[lines? |: \\(|:[ [L]?|\\(|[\`,:]{0,2} \\(?(?:(?:at|on|in|near|around) )?(?:[Ll]ines?:? ?|L))${RANGE}`,
  ),
];
const LINES_BEFORE_PATH = new RegExp(`\\b[Ll]ines? ${RANGE},? (?:(?:of|in) )?\`?$`);
const CLASS_NAME = '(?<name>[A-Z][a-z\\d]{1,40}[A-Z]\\w{0,80})';
const LINES_OF_CLASS = [
  `\\b${CLASS_NAME}(?:[.#](?!${SOURCE_ENDING}\\b)\\w{1,80}(?:\\([^()]{0,80}\\))?)?\`?(?: class)?,? \\(?(?:(?:at|on|in) )?lines? (?<line>\\d{1,6})`,
  `\\b[Ll]ine (?<line>\\d{1,6}) (?:of|in) (?:the )?(?:class )?\`?${CLASS_NAME}\\b(?!\\.${SOURCE_ENDING}\\b)`,
  `(?<![\\w.])(?<name>(?:[a-z]\\w{0,40}\\.){2,15}[A-Z]\\w{0,80})(?<!Exception|Error):(?<line>\\d{1,6})\\b`,
].map((pattern) => new RegExp(pattern, 'g'));

/** The source files, lines and hunks that a text points to. */
export function findLocations(text: string): Location[] {
  const locations = [...pathsIn(text), ...classLinesIn(text), ...hunksIn(text)];
  return [...new Map(locations.map((location) => [JSON.stringify(location), location])).values()];
}

function pathsIn(text: string): Location[] {
  return [...text.matchAll(SOURCE_PATH)].map((match) => {
    const end = match.index + match[0].length;
    const [before, after] = [text.slice(Math.max(0, match.index - 40), match.index), text.slice(end, end + 300)];
    const lines =
      LINES_AFTER_PATH.map((pattern) => pattern.exec(after)).find(Boolean) ?? LINES_BEFORE_PATH.exec(before);
    const source =
      (match[0].startsWith('//') && !before.endsWith('file:')) || before.endsWith('=') ? 'link' : 'mention';
    const path = match[0].replace(/\\|%2F/gi, '/');
    if (!lines) return { source, path };
    const startLine = Number(lines[1]);
    return { source, path, startLine, endLine: Math.max(startLine, Number(lines[2] ?? 0)) };
  });
}

function classLinesIn(text: string): Location[] {
  return LINES_OF_CLASS.flatMap((pattern) => [...text.matchAll(pattern)]).map(({ groups }) => ({
    source: 'mention',
    path: groups?.name?.replaceAll('.', '/') ?? '',
    startLine: Number(groups?.line),
    endLine: Number(groups?.line),
  }));
}

/** A hunk's place is that of its first change, in the file as it was before the patch. */
function hunksIn(text: string): Location[] {
  const hunks: Location[] = [];
  let path: string | undefined;
  let open: { line: number; methodName?: string } | undefined;
  for (const line of text.includes('@@ -') ? text.split('\n') : []) {
    const file = /^(?:---|\+\+\+|Index:|diff --git \S{1,500}) (\S{1,500})/.exec(line)?.[1];
    const heading = /^@@ -(\d{1,6})[^@]{0,40}@@(?:.{0,200}?(\w{1,100})\()?/.exec(line);
    if (file) path = SOURCE_FILE.test(file) ? file : undefined;
    else if (heading) open = { line: Number(heading[1]), ...(heading[2] && { methodName: heading[2] }) };
    else if (open && path && /^[-+]/.test(line)) {
      const { line: startLine, ...named } = open;
      hunks.push({ source: 'diff', path, startLine, endLine: startLine, ...named });
      open = undefined;
    } else if (open) open.line++;
  }
  return hunks;
}
