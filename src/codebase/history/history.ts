import { workspaceFile, type WorkspaceRoot } from '../../protocol/workspace';
import { cachedHistory } from './history-cache';
import { readChangedLines } from './read-changed-lines';
import { readCommits, type LoggedCommit } from './read-commits';
import { gitLog } from './run-git';

const MAX_MESSAGE_LENGTH = 400;
const SECONDS_IN_DAY = 86_400;

export interface Commit {
  /** How many commits of its root came after it. */
  age: number;
  /** The days from it to the newest commit of its root. The clock plays no part, so a ranking can be repeated. */
  days: number;
  message: string;
  /** The Java files that it changed, by their names in the workspace today. */
  files: string[];
}

/** The recent past of a workspace. Plain data. */
export interface History {
  commits: Commit[];
  /** Newest first. */
  commitsByFile: Map<string, Commit[]>;
  /** By file, then by `lineKey`: the newest commit that wrote the line or changed one next to it. */
  commitsByLine: Map<string, Map<string, Commit>>;
}

export interface HistoryOptions {
  /** Defaults to `HEAD`. */
  revision?: string;
  /** Where the result is kept for other processes, until a root's revision moves. */
  cacheDirectory?: string;
}

let latest: { version: string; history: Promise<History> } | undefined;

/** Reads `revision` and its ancestors, and nothing later. Gives nothing where git, a repository or a past is missing. */
export async function openHistory(
  roots: readonly WorkspaceRoot[],
  { revision = 'HEAD', cacheDirectory }: HistoryOptions = {},
): Promise<History | undefined> {
  const heads = await Promise.all(roots.map(({ path }) => hashOf(path, revision)));
  if (!heads.some(Boolean)) return undefined;
  const workspace = JSON.stringify(roots.map((root) => [root.path, workspaceFile(roots, root, '')]));
  const version = `${workspace} ${heads.join()}`;
  if (latest?.version !== version) {
    const read = (): Promise<History> => readHistory(roots, heads);
    latest = { version, history: cacheDirectory ? cachedHistory(cacheDirectory, workspace, version, read) : read() };
  }
  const history = await latest.history;
  return history.commits.length > 0 ? history : undefined;
}

async function hashOf(folder: string, revision: string): Promise<string> {
  return (await gitLog(folder, ['--max-count=1', '--format=%H', '--end-of-options', revision, '--'])).trim();
}

async function readHistory(roots: readonly WorkspaceRoot[], heads: string[]): Promise<History> {
  const history: History = { commits: [], commitsByFile: new Map(), commitsByLine: new Map() };
  for (const [index, root] of roots.entries()) {
    if (heads[index]) await addRoot(history, root.path, heads[index], (path) => workspaceFile(roots, root, path));
  }
  return history;
}

async function addRoot(
  history: History,
  folder: string,
  revision: string,
  nameOf: (path: string) => string,
): Promise<void> {
  const logged = await readCommits(folder, revision);
  const newest = Math.max(...logged.map(({ time }) => time));
  const commits = new Map<LoggedCommit, Commit>();
  for (const [age, entry] of logged.entries()) {
    const files = [...entry.files.values()].map(nameOf);
    const commit = { age, days: (newest - entry.time) / SECONDS_IN_DAY, message: essenceOf(entry.message), files };
    commits.set(entry, commit);
    history.commits.push(commit);
    for (const file of files) {
      if (!history.commitsByFile.get(file)?.push(commit)) history.commitsByFile.set(file, [commit]);
    }
  }
  for (const { commit, path, lines } of await readChangedLines(folder, logged)) {
    const byLine = history.commitsByLine.get(nameOf(path)) ?? new Map<string, Commit>();
    history.commitsByLine.set(nameOf(path), byLine);
    for (const line of lines) if (!byLine.has(line)) byLine.set(line, commits.get(commit)!);
  }
}

/** Drops trailers such as `Signed-off-by:` and `git-svn-id:`, which every commit shares. */
function essenceOf(message: string): string {
  return message
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(/\n[A-Za-z]+(?:-[A-Za-z]+)+: .*/g, '')
    .trim();
}
