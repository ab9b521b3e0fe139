import { join, resolve } from 'node:path';

export const INSTALL_DIRECTORY = resolve(__dirname, '../..');
export const DEFAULT_CACHE = join(INSTALL_DIRECTORY, '.cache/eval');
export const WEIGHTS_FILE = join(INSTALL_DIRECTORY, 'src/ranking/weights.json');
export const HELD_OUT_WEIGHTS_FILE = join(__dirname, 'held-out-weights.json');

/** A repository's name or a case's id, as the name of a file. */
export function fileNameOf(name: string): string {
  return name.replace(/[^\w.-]/g, '+');
}
