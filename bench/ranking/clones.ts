import { spawnSync } from 'node:child_process';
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
  const options = ['-C', clone, 'log', '--no-show-signature', '--no-walk', '--stdin', '--format=%H %ct'];
  const { stdout, stderr, status } = spawnSync('git', options, { encoding: 'utf8', input: `${commits.join('\n')}\n` });
  if (status !== 0) {
    throw new CulpritError('input', `${clone} lacks a case's commit (${stderr?.trim()}). Fetch the whole history.`);
  }
  const lines = stdout.split('\n');
  const timeOf = (commit: string): number => Number(lines.find((line) => line.startsWith(commit))?.split(' ')[1]);
  return new Map(commits.map((commit) => [commit, timeOf(commit)]));
}

export function isAncestor(clone: string, earlier: string, later: string): boolean {
  return spawnSync('git', ['-C', clone, 'merge-base', '--is-ancestor', earlier, later]).status === 0;
}
