import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { readGitIndex } from './git-index';

/** Which files git tracks. `.gitignore` does not apply to those. */
export class TrackedFiles {
  private readonly byRepository = new Map<string, { stamp: string; paths: Set<string> }>();

  /** Whether the nearest repository tracks this file, or anything in this folder. */
  has(path: string): boolean {
    const top = repositoryAround(dirname(path));
    return top !== undefined && this.pathsIn(top).has(relative(top, path).replaceAll(sep, '/'));
  }

  private pathsIn(top: string): Set<string> {
    try {
      const index = join(gitFolderOf(top), 'index');
      const { size, mtimeMs, ino } = statSync(index);
      const stamp = `${size}:${mtimeMs}:${ino}`;
      const known = this.byRepository.get(top);
      if (known?.stamp === stamp) return known.paths;
      const paths = withFolders(readGitIndex(index));
      this.byRepository.set(top, { stamp, paths });
      return paths;
    } catch {
      // A repository has no index before its first file is added.
      return new Set();
    }
  }
}

/** The top of the repository that holds a folder, which may be the folder itself. */
export function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : repositoryAround(dirname(folder));
}

/** In a worktree or a submodule, `.git` is a file that says where the folder is. */
function gitFolderOf(top: string): string {
  const path = join(top, '.git');
  return statSync(path).isFile() ? resolve(top, readFileSync(path, 'utf8').replace('gitdir:', '').trim()) : path;
}

function withFolders(files: readonly string[]): Set<string> {
  const paths = new Set<string>();
  for (let path of files) {
    for (; path && !paths.has(path); path = path.slice(0, Math.max(0, path.lastIndexOf('/')))) paths.add(path);
  }
  return paths;
}
