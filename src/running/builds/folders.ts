import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';

/** Nearest first, down to `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
}

/** The nearest folder above a file that holds one whose name matches. */
export function nearestWith(root: string, file: string, name: RegExp): string | undefined {
  const holds = (folder: string): boolean => readdirSync(join(root, folder)).some((own) => name.test(own));
  return foldersAbove(file).find((folder) => existsSync(join(root, folder)) && holds(folder));
}

/** The words that start a tool from `root`: the wrapper in or above the folder `project`, or else the installed one. */
export function programOf(root: string, project: string, wrapper: string, installed: string): string[] {
  const isWindows = process.platform === 'win32';
  const names = isWindows ? [`${wrapper}.cmd`, `${wrapper}.bat`] : [wrapper];
  const path = foldersAbove(posix.join(project, wrapper))
    .flatMap((folder) => names.map((name) => posix.join(folder, name)))
    .find((path) => existsSync(join(root, path)));
  if (!path) return [installed];
  if (isWindows) return [`.\\${path.replaceAll('/', '\\')}`];
  // A wrapper that came in a zip, or was committed on Windows, may not be executable.
  return statSync(join(root, path)).mode & 0o100 ? [`./${path}`] : ['sh', `./${path}`];
}
