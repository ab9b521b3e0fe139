import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Model, Models } from '../../src/model/model';
import { wrappedModel } from '../wrapped-model';

/** Keeps each reply under its model and its request, so that a rerun or an ablation asks only what is new. */
export function withCachedReplies(models: Models, folder: string): Models {
  const large = cached(models.large, folder);
  return { ...models, large, small: models.small === models.large ? large : cached(models.small, folder) };
}

function cached(model: Model, folder: string): Model {
  const { name, fingerprint } = model;
  return wrappedModel(model, async (request) => {
    const { prompt, schema, maxOutputTokens, temperature } = request;
    const key = JSON.stringify([name, fingerprint, prompt, schema, maxOutputTokens, temperature]);
    const file = join(folder, `${createHash('sha256').update(key).digest('hex')}.json`);
    if (existsSync(file)) return JSON.parse(await readFile(file, 'utf8'));
    const completion = await model.complete(request);
    await mkdir(folder, { recursive: true });
    await writeFileAtomic(file, JSON.stringify(completion));
    return completion;
  });
}
