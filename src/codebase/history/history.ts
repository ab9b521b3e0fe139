import { join } from 'node:path';
import { workspaceFile, type WorkspaceRoot } from '../../protocol/workspace';
import { cacheFolderOf } from '../cache/index-cache';
import { CommitStore } from './commit-store';
import { readChangedLines } from './read-changed-lines';
import { readCommits } from './read-commits';
import { repositoriesAt, type Repository } from './repositories';

const SECONDS_IN_DAY = 86_400;

export interface Commit {
  /** How many commits of its root, with that root's submodules, came after it. */
  age: number;
  /** The days from it to the newest commit of its root. The clock plays no part, so a ranking can be repeated. */
  days: number;
  message: string;
  /** The sources that it changed, by their names in the workspace today. */
  files: string[];
  /** For each of `files`, if the commit is recent and small: the lines that it wrote or touched, trimmed. */
  lines?: string[];
}

/** The recent past of a workspace. Plain data. */
export interface History {
  commits: Commit[];
  /** Newest first. */
  commitsByFile: Map<string, Commit[]>;
  /** About the repositories that git refuses to read. */
  warnings: string[];
}

export interface HistoryOptions {
  /** Defaults to `HEAD`. */
  revision?: string;
  /** Where commits are kept for other processes, beside the workspace's index. */
  cacheDirectory?: string;
}

type Found = { root: WorkspaceRoot; repositories: Repository[] }[];
type Reading = { history: History | undefined; isWhole: boolean };

let latest: { workspace: string; version: string; store: Promise<CommitStore>; reading: Promise<Reading> } | undefined;

/** Reads `revision` and its ancestors, and nothing later. Gives nothing where git, a repository or a past is missing. */
export async function openHistory(
  roots: readonly WorkspaceRoot[],
  { revision = 'HEAD', cacheDirectory }: HistoryOptions = {},
): Promise<History | undefined> {
  const found = await findRepositories(roots, revision);
  const [workspace, version] = [JSON.stringify([roots, cacheDirectory]), JSON.stringify(found)];
  if (latest?.workspace !== workspace || latest.version !== version) {
    const file = cacheDirectory && join(cacheFolderOf(cacheDirectory, roots), 'history');
    const store = latest?.workspace === workspace ? latest.store : CommitStore.open(file);
    latest = { workspace, version, store, reading: store.then((opened) => readAndSave(found, opened)) };
  }
  const current = latest;
  const { history, isWhole } = await current.reading;
  if (!isWhole) current.version = 'cut short';
  return history;
}

/** For walking through many revisions. The caller keeps the store, and it forgets nothing. */
export async function historyAt(
  roots: readonly WorkspaceRoot[],
  revision: string,
  store: CommitStore,
): Promise<History | undefined> {
  return (await read(await findRepositories(roots, revision), store)).history;
}

function findRepositories(roots: readonly WorkspaceRoot[], revision: string): Promise<Found> {
  return Promise.all(roots.map(async (root) => ({ root, repositories: await repositoriesAt(root.path, revision) })));
}

async function readAndSave(found: Found, store: CommitStore): Promise<Reading> {
  const reading = await read(found, store);
  store.keepOnly(new Set(found.flatMap(({ repositories }) => repositories.flatMap(({ hashes }) => hashes))));
  await store.save();
  return reading;
}

async function read(found: Found, store: CommitStore): Promise<Reading> {
  const roots = found.map(({ root }) => root);
  const history: History = { commits: [], commitsByFile: new Map(), warnings: [] };
  let isWhole = true;
  for (const { root, repositories } of found) {
    const timed: (Pick<Commit, 'message' | 'files' | 'lines'> & { time: number })[] = [];
    for (const repository of repositories) {
      const listed = await readCommits(repository, store);
      const changed = await readChangedLines(repository.folder, listed.commits, store);
      const patched = new Set(changed.patched);
      isWhole &&= listed.isWhole && changed.isWhole;
      if (repository.warning) history.warnings.push(repository.warning);
      for (const commit of listed.commits) {
        const { time, message, lines } = commit.logged;
        const files = [...commit.files.values()].map((path) => workspaceFile(roots, root, repository.prefix + path));
        const paths = patched.has(commit) ? [...commit.files.keys()] : undefined;
        timed.push({ time, message, files, lines: paths?.map((path) => lines.get(path) ?? '') });
      }
    }
    if (repositories.length > 1) timed.sort((left, right) => right.time - left.time);
    const newest = timed.reduce((max, { time }) => Math.max(max, time), 0);
    timed.forEach(({ time, ...rest }, age) => add(history, { age, days: (newest - time) / SECONDS_IN_DAY, ...rest }));
  }
  return { history: history.commits.length + history.warnings.length > 0 ? history : undefined, isWhole };
}

function add({ commits, commitsByFile }: History, commit: Commit): void {
  commits.push(commit);
  for (const file of commit.files) if (!commitsByFile.get(file)?.push(commit)) commitsByFile.set(file, [commit]);
}
