import { join, resolve } from 'node:path';

export const INSTALL_DIRECTORY = resolve(__dirname, '../..');
export const DEFAULT_CACHE = join(INSTALL_DIRECTORY, '.cache/eval');
export const FITTED_FOLDER = join(INSTALL_DIRECTORY, 'src/ranking/fitted');
export const HELD_OUT_FOLDER = join(INSTALL_DIRECTORY, 'bench/ranking/held-out');

/** A repository's name or a case's id, as the name of a file. */
export function fileNameOf(name: string): string {
  return name.replace(/[^\w.-]/g, '+');
}
