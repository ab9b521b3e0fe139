import { execFileSync } from 'node:child_process';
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
export function commitTime(clone: string, commit: string): number {
  try {
    const options = ['-C', clone, 'log', '--no-show-signature', '--max-count=1', '--format=%ct', commit, '--'];
    return Number(execFileSync('git', options, { encoding: 'utf8', stdio: 'pipe' }));
  } catch (cause) {
    throw new CulpritError('input', `${clone} lacks commit ${commit}. Fetch the whole history.`, { cause });
  }
}
