import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Completion, Model } from '../../src/model/model';

/** One call, and how long the server took over it. */
export interface Exchange extends Completion {
  task: string;
  prompt: string;
  milliseconds: number;
}

/** Keeps each reply under the hash of its request, so that a run resumes and only changed prompts are asked again. */
export function recordedModel(model: Model, folder: string, onExchange: (exchange: Exchange) => void): Model {
  const { name, fingerprint, contextTokens } = model;
  const complete: Model['complete'] = async (request) => {
    const key = createHash('sha256').update(
      JSON.stringify([fingerprint, contextTokens, { ...request, signal: undefined }]),
    );
    const file = join(folder, `${key.digest('hex')}.json`);
    if (!existsSync(file)) {
      const startedAt = performance.now();
      const completion = await model.complete(request);
      const { task, prompt } = request;
      await writeFileAtomic(
        file,
        JSON.stringify({ task, prompt, ...completion, milliseconds: performance.now() - startedAt }),
      );
    }
    const exchange: Exchange = JSON.parse(await readFile(file, 'utf8'));
    onExchange(exchange);
    return exchange;
  };
  return { name, fingerprint, contextTokens, complete };
}

export function transcriptOf(exchanges: Exchange[]): string {
  return exchanges.map(({ task, prompt, text }) => `===== ${task}\n${prompt}\n\n----- reply\n${text}\n`).join('\n');
}
