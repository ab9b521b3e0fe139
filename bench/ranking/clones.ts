import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CulpritError } from '../../src/protocol/errors';

/** Finds the clone of `owner/name`, bare or not, among the usual ways to lay clones out in one folder. */
export function findClone(directory: string, repo: string): string {
  const name = repo.slice(repo.indexOf('/') + 1);
  const names = [repo, ...['+', '__', '_', '-'].map((joint) => repo.replace('/', joint)), name];
  const clone = names
    .flatMap((folder) => [folder, `${folder}.git`, join(folder, 'repo')])
    .map((folder) => resolve(directory, folder))
    .find((folder) => ['.git', 'objects'].some((entry) => existsSync(join(folder, entry))));
  if (!clone) {
    throw new CulpritError('input', `${directory} has no clone of ${repo}. Clone it to ${join(directory, repo)}.`);
  }
  return clone;
}

/** In seconds since 1970. */
export function commitTimes(clone: string, commits: string[]): Map<string, number> {
  const words = ['log', '--no-show-signature', '--no-walk', '--stdin', '--format=%H %ct'];
  const { stdout, stderr, status } = askGit(clone, words, commits);
  if (status !== 0) {
    throw new CulpritError('input', `${clone} lacks a case's commit (${stderr?.trim()}). Fetch the whole history.`);
  }
  const lines = stdout.split('\n');
  const timeOf = (commit: string): number => Number(lines.find((line) => line.startsWith(commit))?.split(' ')[1]);
  return new Map(commits.map((commit) => [commit, timeOf(commit)]));
}

/** Tells which of `later` descend from a commit. */
export function descendsFrom(clone: string, commit: string, later: string[]): (commit: string) => boolean {
  const between = `\n${askGit(clone, ['rev-list', '--ancestry-path', '--stdin'], [`^${commit}`, ...later]).stdout}`;
  return (other) => between.includes(`\n${other}`);
}

/** Tells which of `files` a commit has. */
export function existsAt(clone: string, commit: string, files: string[]): (file: string) => boolean {
  const names = files.map((file) => `${commit}:${file}`);
  const answers = askGit(clone, ['cat-file', '--batch-check=%(objecttype)'], names).stdout.split('\n');
  return (file) => answers[files.indexOf(file)] === 'blob';
}

function askGit(clone: string, words: string[], lines: string[]): SpawnSyncReturns<string> {
  const input = `${lines.join('\n')}\n`;
  return spawnSync('git', ['-C', clone, ...words], { encoding: 'utf8', input, maxBuffer: Infinity });
}
