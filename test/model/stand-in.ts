import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { ask } from '../../src/model/ask';
import { Budget } from '../../src/model/budget';
import { connectModels } from '../../src/model/connect';
import type { ModelSettings } from '../../src/protocol/settings';
import { type ModelServerOptions, startModelServer } from '../support/model-server';

export const GOOD = { method: 'Cart.add', score: 0.5 };
const schema = z.object({ method: z.enum(['Cart.add', 'Cart.total']), score: z.number().min(0).max(1) });

/** A stand-in server for the length of one test. */
export async function serve(options: ModelServerOptions = {}) {
  const server = await startModelServer(options);
  onTestFinished(server.close);
  return server;
}

/** Connects to a server that gives `replies` in turn and then repeats the last. */
export async function connectTo(api: 'ollama' | 'openai', replies: unknown[], settings: ModelSettings = {}) {
  let turn = 0;
  const server = await serve({ api, reply: () => replies[Math.min(turn++, replies.length - 1)] as object });
  const models = await connectModels({ host: server.url, ...settings });
  const budget = new Budget({ calls: 50, promptTokens: 100_000, outputTokens: 10_000 });
  const question = { model: models.large, budget, task: 'pick', prompt: 'Which method?', schema, maxOutputTokens: 50 };
  return { server, budget, model: models.large, pick: (more = {}) => ask({ ...question, ...more }) };
}
