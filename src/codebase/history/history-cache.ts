import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import type { History } from './history';

/** Raise it with any change to `History` or to how it is read. */
const FORMAT = 1;
const DIGEST_BYTES = 32;

/**
 * Keeps one history for each workspace. The file starts with a digest of its version and its content, so a stale or
 * damaged one is read afresh.
 */
export async function cachedHistory(
  cacheDirectory: string,
  workspace: string,
  version: string,
  read: () => Promise<History>,
): Promise<History> {
  const file = join(cacheDirectory, 'history', createHash('sha256').update(workspace).digest('hex').slice(0, 24));
  const digestOf = (content: Buffer): Buffer =>
    createHash('sha256').update(`${FORMAT} ${version}`).update(content).digest();
  try {
    const saved = await readFile(file);
    const content = saved.subarray(DIGEST_BYTES);
    if (digestOf(content).equals(saved.subarray(0, DIGEST_BYTES))) return deserialize(content);
  } catch {
    // There is no file yet, or a newer Node wrote it.
  }
  const history = await read();
  const content = serialize(history);
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFileAtomic(file, Buffer.concat([digestOf(content), content]), { fsync: false });
  } catch {
    // The index warns of a cache that cannot be written, and the history itself is whole.
  }
  return history;
}
