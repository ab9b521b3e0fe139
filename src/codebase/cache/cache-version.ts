import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The build puts `versionOfSources` here. It is absent where the sources run as they are, as in tests. */
declare const BUILT_CACHE_VERSION: string | undefined;

/** The code that fills the cache. */
const FOLDERS = ['src/codebase', 'src/facts', 'src/frameworks', 'src/languages'];
/** It pins the grammars, the parsers and Kuzu. */
const LOCK_FILE = 'package-lock.json';

const versions = new Map<string, string>();

/** Changes whenever the cached facts, terms or graph of an unchanged file may. */
export function cacheVersion(installDirectory: string): string {
  if (typeof BUILT_CACHE_VERSION === 'string') return BUILT_CACHE_VERSION;
  if (!versions.has(installDirectory)) versions.set(installDirectory, versionOfSources(installDirectory));
  return versions.get(installDirectory)!;
}

export function versionOfSources(root: string): string {
  const exists = (path: string): boolean => existsSync(join(root, path));
  const sources = FOLDERS.filter(exists).flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((path) => /\.(ts|json)$/.test(path))
      .map((path) => `${folder}/${path.replaceAll('\\', '/')}`),
  );
  const hash = createHash('sha256');
  for (const path of [LOCK_FILE, ...sources.sort()].filter(exists)) {
    hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  }
  return hash.digest('hex').slice(0, 32);
}
