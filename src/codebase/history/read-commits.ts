import { posix } from 'node:path';
import { gitLog } from './run-git';

const MAX_COMMITS = 3000;
/** A larger commit is an import, a move or a reformatting, and says nothing about any one file. */
const MAX_FILES_IN_COMMIT = 60;

export interface LoggedCommit {
  hash: string;
  /** Seconds since 1970. */
  time: number;
  message: string;
  /** The Java files that it changed: each one's path at that commit, mapped to its path today. */
  files: Map<string, string>;
}

interface Change {
  status: string;
  path: string;
}

/** The newest commits that changed a few Java files under a folder, newest first. */
export async function readCommits(folder: string, revision: string): Promise<LoggedCommit[]> {
  const log = await gitLog(folder, [
    `--max-count=${MAX_COMMITS}`,
    '--no-merges',
    '--name-status',
    '--format=%x00%H%x00%P%x00%ct%x00%B%x00',
    '--end-of-options',
    revision,
    '--',
  ]);
  const fields = log.split('\0');
  const laterPaths = new Map<string, string>();
  const commits: LoggedCommit[] = [];
  for (let at = 1; at + 5 <= fields.length; at += 5) {
    const [hash = '', parents, time, message = '', names = ''] = fields.slice(at, at + 5);
    const changes = readChanges(names);
    const kept = changes.filter(({ status }) => status !== 'D');
    const files = new Map(kept.map(({ path }) => [path, laterPaths.get(path) ?? path]));
    followMoves(changes, files, laterPaths);
    // The oldest commit of a shallow clone has no parent, and seems to add every file.
    if (parents && files.size > 0 && files.size <= MAX_FILES_IN_COMMIT) {
      commits.push({ hash, time: Number(time), message: message.trim(), files });
    }
  }
  return commits;
}

function readChanges(names: string): Change[] {
  return [...names.matchAll(/^([A-Z])\t(.+\.java)$/gm)].map(([, status = '', path = '']) => ({ status, path }));
}

/** A file that vanishes as another of its name appears has moved. Git's own detection would have to read both. */
function followMoves(changes: Change[], files: Map<string, string>, laterPaths: Map<string, string>): void {
  const added = new Map(changes.filter(({ status }) => status === 'A').map(({ path }) => [posix.basename(path), path]));
  for (const { status, path } of changes) {
    const destination = status === 'D' && added.get(posix.basename(path));
    if (destination) laterPaths.set(path, files.get(destination) ?? destination);
  }
}
