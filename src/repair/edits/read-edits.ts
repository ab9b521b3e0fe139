import { RESOURCE_ENDINGS, SCRIPT_AND_PAGE_ENDINGS, SOURCE_ENDINGS } from '../../languages/endings';

export type Edit = { /** The path as the model wrote it. */ file?: string } & (
  { kind: 'code'; code: string } | { kind: 'lines'; search: string; replace: string }
);

export interface SpecialistReply {
  /** What the specialist says, without its code. */
  report: string;
  edits: Edit[];
}

const FENCE = /^[ \t]*(`{3,})([^`\n]*)\n([^]*?)(^[ \t]*\1`*[ \t]*$|(?![^]))/gm;
const LINE_EDIT = /^[ \t]*<{4,} ?SEARCH.*\n([^]*?)^[ \t]*={4,}[ \t]*\n([^]*?)^[ \t]*>{4,} ?REPLACE.*$/gm;
const LABELLED_PATH = /^[\s#*/>-]*(?:file|path)\**\s*:[\s*`"']*(.+?)[\s*`"':]*$/i;
const ENDING = [...SOURCE_ENDINGS, ...RESOURCE_ENDINGS, ...SCRIPT_AND_PAGE_ENDINGS, '.sh']
  .join('|')
  .replaceAll('.', '\\.');
const BARE_PATH = new RegExp(`^[\\s#*\`]*(?:// *)?([^\\s\`*]+(?:${ENDING}))[\\s*\`:]*$`, 'i');
const AFTER_PATH = new RegExp(`(${ENDING})[\`*"']*\\s.*$`);

/** Reads fenced code and search-and-replace blocks. A block that the output limit cut off is never an edit. */
export function readSpecialistReply(reply: string, truncated: boolean): SpecialistReply {
  const text = reply.replaceAll('\r\n', '\n').replace(/^([^`\n]*[^`\s])[ \t]*(```[a-z]+)$/gm, '$1\n$2');
  const edits: Edit[] = [];
  const prose: string[] = [];
  let file: string | undefined;
  const readProse = (part: string): void => {
    edits.push(...lineEdits(part, file));
    file = lastPath(part) ?? file;
    const lines = part.replace(LINE_EDIT, '').split('\n');
    prose.push(...lines.filter((line) => !pathIn(line)));
  };

  let position = 0;
  for (const match of text.matchAll(FENCE)) {
    const [whole, , label = '', content = '', closing] = match;
    readProse(text.slice(position, match.index));
    position = match.index + whole.length;
    const [firstLine = '', ...otherLines] = content.split('\n');
    file = pathIn(firstLine) ?? pathIn(label.replace(/^[a-z]+[\s:]+/, '')) ?? file;
    const code = pathIn(firstLine) ? otherLines.join('\n') : content;
    if (/^[ \t]*<{4,} ?SEARCH/m.test(code)) edits.push(...lineEdits(code, file));
    else if (closing || !truncated) edits.push(...fencedEdits(label, trimBlankLines(code), file));
  }
  readProse(text.slice(position));
  if (position === 0 && edits.length === 0 && !truncated) edits.push(...unfencedEdits(text, file));
  return { report: trimBlankLines(prose.join('\n').replace(/\n{3,}/g, '\n\n')), edits };
}

function fencedEdits(label: string, code: string, file: string | undefined): Edit[] {
  if (label.trim() !== 'diff') return [{ kind: 'code', file, code }];
  // Models count lines badly, so a diff's hunks are found by their text.
  const diffFile = /^\+\+\+ (?:b\/)?([^\t\n]+)/m.exec(code)?.[1] ?? file;
  const hunks = code.replace(/^(diff|index|---|\+\+\+) .*\n/gm, '').split(/^@@.*\n/m);
  const side = (hunk: string, without: string): string =>
    hunk
      .split('\n')
      .flatMap((line) => (line.startsWith(without) ? [] : [line.slice(1)]))
      .join('\n');
  return hunks.filter((hunk) => hunk.trim()).map((hunk) => lineEdit(diffFile, side(hunk, '+'), side(hunk, '-')));
}

/** Small models often leave out the fence. */
function unfencedEdits(text: string, file: string | undefined): Edit[] {
  const start = text.search(
    /^[ \t]*(import|public|protected|private|static|class|void|fun|override|internal|suspend|@\w+)\b/m,
  );
  const end = text.lastIndexOf('}') + 1;
  return start >= 0 && end > start ? [{ kind: 'code', file, code: text.slice(start, end) }] : [];
}

function lineEdits(text: string, file: string | undefined): Edit[] {
  return [...text.matchAll(LINE_EDIT)].map(({ index, 1: search = '', 2: replace = '' }) =>
    lineEdit(lastPath(text.slice(0, index)) ?? file, search, replace),
  );
}

function lineEdit(file: string | undefined, search: string, replace: string): Edit {
  return { kind: 'lines', file, search: trimBlankLines(search), replace: trimBlankLines(replace) };
}

function lastPath(text: string): string | undefined {
  return text.split('\n').map(pathIn).findLast(Boolean);
}

function pathIn(line: string): string | undefined {
  const path = (LABELLED_PATH.exec(line) ?? BARE_PATH.exec(line))?.[1];
  return path?.replace(AFTER_PATH, '$1');
}

function trimBlankLines(text: string): string {
  return text.replace(/^\s*\n/, '').trimEnd();
}
