import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { IndexedFile } from '../../../codebase/codebase';
import { CulpritError } from '../../../protocol/errors';
import { splitWorkspaceFile, workspaceFile, type WorkspaceRoot } from '../../../protocol/workspace';
import { groupBy, memoize } from '../../../ranking/collections';

export interface GitWorkspace {
  roots: readonly WorkspaceRoot[];
  useHistory?: boolean;
}

/** A repository, and the part of the workspace that it holds. */
export interface Checkout {
  folder: string;
  /** What goes before its paths to make them the workspace's. */
  prefix: string;
  files: readonly IndexedFile[];
}

export function requireGit({ useHistory = true }: GitWorkspace): void {
  if (useHistory) return;
  const cause = 'history is switched off, or the workspace is not trusted';
  throw new CulpritError('input', `An earlier version is read with git, which may not be run: ${cause}.`);
}

/** Each root, and each repository inside one, such as a submodule. An outer one comes before those that it holds. */
export function checkoutsOf(roots: readonly WorkspaceRoot[], files: readonly IndexedFile[]): Checkout[] {
  const prefixOf = prefixFinder(roots);
  return [...groupBy(files, ({ file }) => prefixOf(posix.dirname(file)))]
    .map(([prefix, own]) => ({ folder: pathOf(roots, prefix), prefix, files: own }))
    .sort((left, right) => left.prefix.length - right.prefix.length);
}

export function checkoutFolderOf(roots: readonly WorkspaceRoot[], file: string): string {
  if (!splitWorkspaceFile(roots, file)) throw new CulpritError('input', `${file} is no longer in the workspace.`);
  return pathOf(roots, prefixFinder(roots)(posix.dirname(file)));
}

function prefixFinder(roots: readonly WorkspaceRoot[]): (folder: string) => string {
  const tops = new Set(roots.map((root) => workspaceFile(roots, root, '')));
  const prefixOf = memoize((folder: string): string => {
    const prefix = folder === posix.dirname(folder) ? '' : `${folder}/`;
    const isTop = !prefix || tops.has(prefix) || existsSync(join(pathOf(roots, prefix), '.git'));
    return isTop ? prefix : prefixOf(posix.dirname(folder));
  });
  return prefixOf;
}

function pathOf(roots: readonly WorkspaceRoot[], prefix: string): string {
  const { root, relativePath } = splitWorkspaceFile(roots, prefix)!;
  return join(root.path, relativePath.replace(/\/$/, ''));
}
