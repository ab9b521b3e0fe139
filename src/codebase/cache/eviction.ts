import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_FILE } from './cache-folder';

const WORKSPACE_FOLDER = /^[\w-]+-[0-9a-f]{12}$/;
const MAX_UNUSED_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** Removes the caches of workspaces that have not been opened for a month. Opening one changes its folder's time. */
export function evictUnusedCaches(cacheDirectory: string): void {
  for (const name of readdirSync(cacheDirectory).filter((name) => WORKSPACE_FOLDER.test(name))) {
    const folder = join(cacheDirectory, name);
    try {
      const isUnused = Date.now() - statSync(folder).mtimeMs > MAX_UNUSED_MILLISECONDS;
      if (isUnused && existsSync(join(folder, MANIFEST_FILE))) rmSync(folder, { recursive: true });
    } catch {
      // Another process was faster, or the folder is not this user's to remove.
    }
  }
}
