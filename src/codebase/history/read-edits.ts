import { posix } from 'node:path';
import type { Edit } from '../../protocol/attachments';
import { entriesOf, gitLog } from './run-git';

const MAX_COMMITS = 2000;
/** Git tries every pattern on every path, so beyond this many it is quicker to read all sources. */
const MAX_PATTERNS = 100;
const LONGEST_SUBJECT = 72;
const OPTIONS = ['--no-merges', '--unified=0', '--find-renames', '--full-index', '--no-prefix'];

/** What one commit did to one file. */
export interface LoggedEdit {
  edit: Edit;
  hunks: { added: string; removed: string }[];
}

/** The edits since a commit, newest first, by the file's name without folders, which outlasts a move. */
export async function readEdits(folder: string, since: string, files: string[]): Promise<Map<string, LoggedEdit[]>> {
  const edits = new Map(files.map((file): [string, LoggedEdit[]] => [posix.basename(file), []]));
  if (edits.size === 0) return edits;
  const endings = [...edits.keys()].map((name) => (edits.size > MAX_PATTERNS ? posix.extname(name) : name));
  const patterns = new Set(endings.map((ending) => `*${ending.replace(/[*?[\\]/g, '?')}`));
  const format = '--format=%x00%H%n%P%x00%s';
  const range = [`--max-count=${MAX_COMMITS}`, `${since}..HEAD`];
  const log = await gitLog(folder, [...OPTIONS, format, ...range, '--', ...patterns]);
  for (const [hash, entry] of entriesOf(log)) {
    const [heading = '', ...sections] = entry.split('\ndiff --git ');
    const [parents, subject = ''] = heading.trimEnd().split('\0');
    // The oldest commit of a shallow clone has no parent, and seems to add every file.
    if (!parents) continue;
    const by = { hash, subject: subject.length > LONGEST_SUBJECT ? `${subject.slice(0, LONGEST_SUBJECT)}…` : subject };
    for (const section of sections) {
      const [header = '', ...hunks] = section.split(/\n@@ .*/);
      const [, before, after] = /^index (\w+)\.\.(\w+)/m.exec(header) ?? [];
      const own = edits.get(posix.basename(/^\+\+\+ (.+?)\t?$/m.exec(header)?.[1] ?? ''));
      if (!own || !before) continue;
      own.push({ edit: { by, before: /^0+$/.test(before) ? undefined : before, after }, hunks: hunks.map(sidesOf) });
    }
  }
  return edits;
}

function sidesOf(hunk: string): LoggedEdit['hunks'][number] {
  const sideOf = (lines: RegExp): string => hunk.match(lines)?.join('\n') ?? '';
  return { added: sideOf(/(?<=^\+).*/gm), removed: sideOf(/(?<=^-).*/gm) };
}
