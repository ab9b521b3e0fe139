import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import type { Model } from '../../model/model';
import { KNOWN_BUGS } from './known-bugs';

const entrySchema = z.object({ model: z.string(), correct: z.int().min(0).max(KNOWN_BUGS.length) });

/** How many of the known bugs a model got right. A missing or damaged entry means that it is scored again. */
export async function recallScore(cacheDirectory: string, model: Model): Promise<number | undefined> {
  try {
    return entrySchema.parse(JSON.parse(await readFile(entryPath(cacheDirectory, model), 'utf8'))).correct;
  } catch {
    return undefined;
  }
}

export async function rememberScore(cacheDirectory: string, model: Model, correct: number): Promise<void> {
  const path = entryPath(cacheDirectory, model);
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, JSON.stringify({ model: model.name, correct }));
}

/** Other weights, or another set of bugs, make another entry. */
function entryPath(cacheDirectory: string, model: Model): string {
  const key = createHash('sha256').update(JSON.stringify([model.fingerprint, KNOWN_BUGS]));
  return join(cacheDirectory, 'model-scores', `${key.digest('hex').slice(0, 32)}.json`);
}
