import { constants, type Stats } from 'node:fs';
import { copyFile, lstat, mkdir, readdir, realpath, stat, symlink, utimes } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import pLimit from 'p-limit';
import { throwIfCancelled } from '../../protocol/errors';
import { copyRepository } from './copy-repository';

export interface CopiedRoot {
  /** A real path, with no link in it. */
  source: string;
  copy: string;
}

const UNREADABLE = ['ENOENT', 'EACCES', 'EPERM', 'ELOOP', 'EBUSY'];

/**
 * Copies the roots so that nothing written in the copy can land outside it: a link into a root leads to that root's
 * copy, and what any other link leads to is copied too.
 */
export async function copyRoots(roots: CopiedRoot[], signal?: AbortSignal): Promise<void> {
  const queue = pLimit(16);

  async function copyEntry(source: string, copy: string, followed: string[]): Promise<void> {
    throwIfCancelled(signal);
    try {
      const stats = await lstat(source);
      if (stats.isSymbolicLink()) await copyLink(await realpath(source), copy, followed);
      else if (stats.isFile()) await queue(() => copyWithTimes(source, copy, stats));
      else if (stats.isDirectory()) await copyFolder(source, copy, await readdir(source), followed);
    } catch (error) {
      // What the user's own build could not read either, or what was deleted just now, is left out.
      if (!UNREADABLE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }

  async function copyFolder(source: string, copy: string, names: string[], followed: string[]): Promise<void> {
    // The temporary folder itself may lie in the workspace.
    if (roots.some((root) => dirname(root.copy) === source)) return;
    await mkdir(copy, { recursive: true });
    const copies = names.map((name) =>
      name === '.git'
        ? copyRepository(join(source, name), join(copy, name), (from, own) =>
            copyFolder(from, join(copy, name), own, []),
          )
        : copyEntry(join(source, name), join(copy, name), followed),
    );
    // No copy may still be writing when a failure has the folder removed.
    await Promise.allSettled(copies);
    await Promise.all(copies);
  }

  async function copyLink(target: string, copy: string, followed: string[]): Promise<void> {
    const home = roots.find(({ source }) => contains(source, target));
    if (home) {
      const type = (await stat(target)).isDirectory() ? 'junction' : 'file';
      // Windows lets only privileged users link to a file.
      await symlink(join(home.copy, relative(home.source, target)), copy, type).catch(() => copyFile(target, copy));
    } else if (![...roots.map(({ source }) => source), ...followed].some((path) => contains(target, path))) {
      await copyEntry(target, copy, [...followed, target]);
    }
  }

  for (const { source, copy } of roots) await copyEntry(source, copy, []);
}

/** Incremental builds compare times, so that old class files must not look newer than their sources. */
async function copyWithTimes(source: string, copy: string, { atime, mtime }: Stats): Promise<void> {
  await copyFile(source, copy, constants.COPYFILE_FICLONE);
  await utimes(copy, atime, mtime);
}

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
