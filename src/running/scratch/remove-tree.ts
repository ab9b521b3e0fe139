import { chmod, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

/** Never fails: a build daemon may still hold files open on Windows, which must not cost the user the result. */
export async function removeTree(folder: string): Promise<void> {
  await rm(folder, REMOVAL)
    .catch(() => makeWritable(folder).then(() => rm(folder, REMOVAL)))
    .catch(() => undefined);
}

/** A test may leave a read-only folder behind. */
async function makeWritable(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await makeWritable(join(folder, entry.name));
  }
}
