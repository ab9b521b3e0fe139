import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Completion, Model } from '../../src/model/model';
import { wrappedModel } from '../wrapped-model';

/**
 * Keeps every reply under a hash of its request, so that a run that was stopped goes on where it was, and writes a
 * transcript. The same request twice in one run is asked twice: a retry must be able to come out differently.
 */
export function recordedModel(model: Model, replies: string, transcript: string): Model {
  for (const folder of [replies, dirname(transcript)]) mkdirSync(folder, { recursive: true });
  writeFileSync(transcript, '');
  const asked: string[] = [];
  return wrappedModel(model, async (request) => {
    const { prompt, schema, maxOutputTokens, temperature } = request;
    const identity = JSON.stringify([model.fingerprint, prompt, schema, maxOutputTokens, temperature]);
    const hash = createHash('sha256').update(identity).digest('hex');
    const path = join(replies, `${hash}-${asked.filter((other) => other === hash).length}.json`);
    asked.push(hash);
    if (!existsSync(path)) {
      // A server's failure is no result of the arm's, so it is thrown as an error that no arm catches.
      const reply = await model.complete(request).catch((error) => Promise.reject(new Error(error.message)));
      await writeFileAtomic(path, JSON.stringify(reply));
    }
    const completion: Completion = JSON.parse(readFileSync(path, 'utf8'));
    appendFileSync(transcript, `===== ${request.task}\n${prompt}\n----- reply\n${completion.text}\n\n`);
    return completion;
  });
}
