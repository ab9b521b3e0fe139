import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gitLog, runGit } from './run-git';

const MAX_COMMITS = 3000;

/** A root's repository, or one of its submodules. */
export interface Repository {
  folder: string;
  /** What goes before its paths to make them relative to the root. */
  prefix: string;
  /** Its newest commits, newest first, without merges. */
  hashes: string[];
  /** Why git will not read it, if the user can mend that. */
  warning?: string;
}

/** The repository that a folder lies in, and the submodules under the folder that are checked out. */
export async function repositoriesAt(folder: string, revision: string, prefix = ''): Promise<Repository[]> {
  const options = [`--max-count=${MAX_COMMITS}`, '--no-merges', '--format=%H %P', '--end-of-options', revision, '--'];
  const { text, failure } = await gitLog(folder, options);
  // The name of the setting is the one part of this complaint that git does not translate.
  const refused = failure?.match(/git config .*safe\.directory .*/)?.[0];
  if (refused) {
    const cause = `The history of ${folder} was not used, because git refuses a repository that another user owns.`;
    return [{ folder, prefix, hashes: [], warning: `${cause} If you trust it, run: ${refused}` }];
  }
  // The oldest commit of a shallow clone has no parent, and seems to add every file.
  const hashes = text.match(/^\w+(?= \w)/gm) ?? [];
  const submodules = text && mayHaveSubmodules(folder) ? await submodulesOf(folder, revision) : [];
  const inner = submodules.map(({ path, commit }) =>
    // The files in a workspace are those that the submodule has checked out, whatever commit is recorded for it.
    repositoriesAt(join(folder, path), revision === 'HEAD' ? revision : commit, `${prefix}${path}/`),
  );
  return [{ folder, prefix, hashes }, ...(await Promise.all(inner)).flat()];
}

function mayHaveSubmodules(folder: string): boolean {
  if (existsSync(join(folder, '.gitmodules'))) return true;
  return !existsSync(join(folder, '.git')) && dirname(folder) !== folder && mayHaveSubmodules(dirname(folder));
}

async function submodulesOf(folder: string, revision: string): Promise<{ path: string; commit: string }[]> {
  const { text } = await runGit(folder, ['ls-tree', '-r', '-d', '-z', '--end-of-options', revision]);
  return text.split('\0').flatMap((entry) => {
    const [, commit, path] = /^160000 commit (\w+)\t(.+)$/s.exec(entry) ?? [];
    const isCheckedOut = path && !path.split('/').includes('..') && existsSync(join(folder, path, '.git'));
    return commit && isCheckedOut ? { path, commit } : [];
  });
}
