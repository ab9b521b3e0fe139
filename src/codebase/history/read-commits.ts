import { posix } from 'node:path';
import { isSourceName } from '../files/path-rules';
import type { CommitStore, LoggedCommit } from './commit-store';
import type { Repository } from './repositories';
import { entriesOf, gitLog } from './run-git';

const MAX_MESSAGE_LENGTH = 400;
/** A larger commit is an import, a move or a reformatting, and says nothing about any one file. */
const MAX_FILES_IN_COMMIT = 60;

export interface SourceCommit {
  hash: string;
  logged: LoggedCommit;
  /** The sources that it changed: each one's path at that commit, mapped to its path today. */
  files: Map<string, string>;
}

interface Change {
  status: string;
  path: string;
}

/** The commits of a repository that changed a few sources, newest first. */
export async function readCommits(
  repository: Repository,
  store: CommitStore,
): Promise<{ commits: SourceCommit[]; isWhole: boolean }> {
  const isWhole = await readUnknown(repository, store);
  const laterPaths = new Map<string, string>();
  const commits = repository.hashes.flatMap((hash) => {
    const logged = store.get(repository.folder, hash);
    if (!logged) return [];
    const changes = changesOf(logged);
    const kept = changes.filter(({ status }) => status !== 'D');
    const files = new Map(kept.map(({ path }) => [path, laterPaths.get(path) ?? path]));
    if (kept.length < changes.length) followMoves(changes, files, laterPaths);
    return files.size > 0 && files.size <= MAX_FILES_IN_COMMIT ? { hash, logged, files } : [];
  });
  return { commits, isWhole };
}

async function readUnknown({ folder, hashes }: Repository, store: CommitStore): Promise<boolean> {
  const unknown = hashes.filter((hash) => !store.get(folder, hash));
  if (unknown.length === 0) return true;
  const options = ['--no-walk=unsorted', '--stdin', '--name-status', '--format=%x00%H%n%ct%x00%B%x00'];
  const log = await gitLog(folder, options, `${unknown.join('\n')}\n`);
  for (const [hash, entry] of entriesOf(log)) {
    const [time, message = '', changes = ''] = entry.split('\0');
    store.set(folder, hash, { time: Number(time), message: essenceOf(message), changes, lines: new Map() });
  }
  return !log.failure;
}

/** Drops trailers such as `Signed-off-by:` and `git-svn-id:`, which every commit shares. */
function essenceOf(message: string): string {
  return message
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(/\n[A-Za-z]+(?:-[A-Za-z]+)+: .*/g, '')
    .trim();
}

const knownChanges = new WeakMap<LoggedCommit, Change[]>();

function changesOf(logged: LoggedCommit): Change[] {
  if (!knownChanges.has(logged)) {
    const all = [...logged.changes.matchAll(/^([A-Z])\t(.+)$/gm)].map(([, status = '', path = '']) => ({
      status,
      path,
    }));
    knownChanges.set(
      logged,
      all.filter(({ path }) => isSourceName(posix.basename(path))),
    );
  }
  return knownChanges.get(logged)!;
}

/** A file that vanishes as another of its name appears has moved. Git's own detection would have to read both. */
function followMoves(changes: Change[], files: Map<string, string>, laterPaths: Map<string, string>): void {
  const added = new Map(changes.filter(({ status }) => status === 'A').map(({ path }) => [posix.basename(path), path]));
  for (const { status, path } of changes) {
    const destination = status === 'D' && added.get(posix.basename(path));
    if (destination) laterPaths.set(path, files.get(destination) ?? destination);
  }
}
