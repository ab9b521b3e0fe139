import type { LoggedCommit } from './read-commits';
import { gitLog } from './run-git';

const MAX_COMMITS = 600;
const MAX_FILES_IN_COMMIT = 15;
const SHORTEST_LINE = 14;
const LONGEST_LINE = 300;

export interface ChangedLines {
  commit: LoggedCommit;
  /** Today's path. */
  path: string;
  lines: Set<string>;
}

/**
 * The form in which a line of code is remembered, or nothing for one too common to tell methods apart. Lines are known
 * by their text, since their numbers do not survive later commits and unsaved edits.
 */
export function lineKey(line: string): string | undefined {
  const text = line.trim();
  const isTelling = text.length >= SHORTEST_LINE && text.length <= LONGEST_LINE && !/^(import |\*|\/\*|@)/.test(text);
  return isTelling ? text : undefined;
}

/** The lines that the newest small commits added, with the lines next to each change, which place a deletion. */
export async function readChangedLines(folder: string, commits: LoggedCommit[]): Promise<ChangedLines[]> {
  const small = commits.filter(({ files }) => files.size <= MAX_FILES_IN_COMMIT).slice(0, MAX_COMMITS);
  if (small.length === 0) return [];
  const byHash = new Map(small.map((commit) => [commit.hash, commit]));
  const log = await gitLog(
    folder,
    [
      ...['--no-walk=unsorted', '--stdin', '--format=%x00%H', '--unified=1', '--inter-hunk-context=0', '--no-prefix'],
      ...[
        '--diff-filter=AM',
        '--diff-algorithm=myers',
        '--',
        '*.java',
        ':(exclude)*src/test/*',
        ':(exclude)*Test.java',
      ],
    ],
    [...byHash.keys(), ''].join('\n'),
  );
  return log.split('\0').flatMap((entry) => {
    const commit = byHash.get(entry.slice(0, entry.indexOf('\n')));
    return commit ? readPatch(commit, entry) : [];
  });
}

function readPatch(commit: LoggedCommit, patch: string): ChangedLines[] {
  const changed: ChangedLines[] = [];
  for (const section of patch.split('\ndiff --git ').slice(1)) {
    const header = /^\+\+\+ (.+?)\t?$/m.exec(section);
    const path = commit.files.get(header?.[1] ?? '');
    if (!header || !path) continue;
    const kept = section.slice(header.index + header[0].length).split('\n');
    const keys = kept.flatMap((line) => (/^[+ ]/.test(line) && lineKey(line.slice(1))) || []);
    changed.push({ commit, path, lines: new Set(keys) });
  }
  return changed;
}
