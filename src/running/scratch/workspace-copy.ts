import { mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { splitWorkspaceFile, type WorkspaceRoot } from '../../protocol/workspace';
import { copyRoots } from './copy-tree';
import { explainFailedCopy } from './scratch';

/** Copies the roots into a folder, and gives the copies. `contents` replaces those of the files that it names. */
export async function copyWorkspace(
  roots: readonly WorkspaceRoot[],
  folder: string,
  contents: ReadonlyMap<string, Uint8Array>,
  signal?: AbortSignal,
): Promise<WorkspaceRoot[]> {
  // Folders keep their names, because builds name projects after them and reach their neighbours by them.
  const names = roots.map(({ path }) => basename(path) || 'workspace');
  const copies = roots.map(({ name }, at) => ({
    name,
    path: join(folder, names[at] + (names.indexOf(names[at]!) < at ? `-${at}` : '')),
  }));
  try {
    const sources = await Promise.all(roots.map(({ path }) => realpath(path)));
    await copyRoots(
      copies.map(({ path }, at) => ({ source: sources[at]!, copy: path })),
      signal,
    );
    for (const [file, bytes] of contents) {
      const { root, relativePath } = splitWorkspaceFile(copies, file)!;
      const path = join(root.path, relativePath);
      await mkdir(dirname(path), { recursive: true });
      // Removing it first also replaces a read-only file.
      await rm(path, { force: true });
      await writeFile(path, bytes);
    }
  } catch (error) {
    explainFailedCopy(error as NodeJS.ErrnoException);
  }
  return copies;
}
