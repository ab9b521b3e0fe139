import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { INSTALL_DIRECTORY } from './locations';

const FOLDERS = ['src', 'prompts', 'bench/ranking'];

/** Changes with the code, the weights, the prompts or the input, so that a run never resumes from stale results. */
export async function fingerprintOf(input: unknown): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify(input));
  for (const folder of FOLDERS.map((name) => join(INSTALL_DIRECTORY, name))) {
    const files = (await readdir(folder, { recursive: true })).filter((file) => /\.(ts|json|md)$/.test(file));
    for (const file of files.sort()) hash.update(await readFile(join(folder, file)));
  }
  return hash.digest('hex').slice(0, 10);
}
