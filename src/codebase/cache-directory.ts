import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** Where this platform keeps a user's caches, unless `CULPRIT_CACHE_DIR` names another folder. */
export function defaultCacheDirectory(): string {
  const { CULPRIT_CACHE_DIR, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (CULPRIT_CACHE_DIR) return CULPRIT_CACHE_DIR;
  if (process.platform === 'win32')
    return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'culprit', 'Cache');
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, 'culprit');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'culprit');
}
