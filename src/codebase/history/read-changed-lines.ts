import { posix } from 'node:path';
import type { CommitStore } from './commit-store';
import type { SourceCommit } from './read-commits';
import { entriesOf, gitLog } from './run-git';

const MAX_COMMITS = 600;
const MAX_FILES_IN_COMMIT = 15;
const SHORTEST_LINE = 14;
const LONGEST_LINE = 300;
const PATCH_OPTIONS = ['--unified=1', '--inter-hunk-context=0', '--no-prefix', '--diff-algorithm=myers'];
const NOT_TESTS = [':(exclude)*src/test/*', ':(exclude)*Test.*', ':(exclude)*Tests.*'];

/**
 * The form in which a line of code is remembered, or nothing for one too common to tell methods apart. Lines are known
 * by their text, since their numbers do not survive later commits and unsaved edits.
 */
function lineKey(line: string): string | undefined {
  const text = line.trim();
  const isTelling = text.length >= SHORTEST_LINE && text.length <= LONGEST_LINE && !/^(import |\*|\/\*|@)/.test(text);
  return isTelling ? text : undefined;
}

/**
 * Stores the lines that the newest small commits added, with the lines next to each change, which place a deletion.
 * Gives those commits.
 */
export async function readChangedLines(
  folder: string,
  commits: SourceCommit[],
  store: CommitStore,
): Promise<{ patched: SourceCommit[]; isWhole: boolean }> {
  const patched = commits.filter(({ files }) => files.size <= MAX_FILES_IN_COMMIT).slice(0, MAX_COMMITS);
  const unread = patched.filter(({ files, logged }) => [...files.keys()].some((path) => !logged.lines.has(path)));
  if (unread.length === 0) return { patched, isWhole: true };
  const endings = new Set(unread.flatMap(({ files }) => [...files.keys()].map((path) => `*${posix.extname(path)}`)));
  const log = await gitLog(
    folder,
    ['--no-walk=unsorted', '--stdin', '--format=%x00%H%n', ...PATCH_OPTIONS, '--', ...endings, ...NOT_TESTS],
    unread.map(({ hash }) => `${hash}\n`).join(''),
  );
  const patches = entriesOf(log);
  for (const { hash, files, logged } of unread.filter(({ hash }) => !log.failure || patches.has(hash))) {
    const lines = readPatch(patches.get(hash) ?? '');
    for (const path of files.keys()) logged.lines.set(path, lines.get(path) ?? '');
    store.set(folder, hash, logged);
  }
  return { patched, isWhole: !log.failure };
}

function readPatch(patch: string): Map<string, string> {
  const lines = new Map<string, string>();
  for (const section of patch.split('\ndiff --git ').slice(1)) {
    const header = /^\+\+\+ (.+?)\t?$/m.exec(section);
    if (!header) continue;
    const kept = section.slice(header.index + header[0].length).split('\n');
    const keys = kept.flatMap((line) => (/^[+ ]/.test(line) && lineKey(line.slice(1))) || []);
    lines.set(header[1]!, [...new Set(keys)].join('\n'));
  }
  return lines;
}
