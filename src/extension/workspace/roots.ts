import { isAbsolute, relative, resolve, sep } from 'node:path';
import { splitWorkspaceFile, workspaceFile, type WorkspaceRoot } from '../../protocol/workspace';

/** Folders may share a name, and a name may hold a slash; a root's name does neither. */
export function nameRoots(folders: readonly WorkspaceRoot[]): WorkspaceRoot[] {
  const taken = new Set<string>();
  return folders.map(({ name, path }) => {
    const base = name.replace(/[\\/]/g, '-');
    let unique = base;
    for (let copy = 2; taken.has(unique); copy++) unique = `${base}-${copy}`;
    taken.add(unique);
    return { name: unique, path };
  });
}

/** The engine's name for a path, by the innermost root that holds it. */
export function fileOfPath(roots: readonly WorkspaceRoot[], path: string): string | undefined {
  for (const root of roots.toSorted((a, b) => b.path.length - a.path.length)) {
    const inside = pathInside(root.path, path);
    if (inside) return workspaceFile(roots, root, inside.split(sep).join('/'));
  }
  return undefined;
}

/** The path of a file, unless it would lie outside the workspace. */
export function pathOfFile(roots: readonly WorkspaceRoot[], file: string): string | undefined {
  const split = splitWorkspaceFile(roots, file);
  if (!split) return undefined;
  const path = resolve(split.root.path, split.relativePath);
  return pathInside(split.root.path, path) ? path : undefined;
}

function pathInside(folder: string, path: string): string | undefined {
  const inside = relative(folder, path);
  return isAbsolute(inside) || inside.split(sep)[0] === '..' ? undefined : inside;
}
