import { z } from 'zod';
import { CulpritError } from '../protocol/errors';
import type { Diagnosis } from '../protocol/model-status';
import type { ModelSettings } from '../protocol/settings';
import { modelsOn } from './connect';
import { ModelFault } from './fault';
import type { Model } from './model';
import { withoutThinking } from './read-reply';
import { selectRoles } from './select-roles';
import { serverSchema } from './server-schema';
import { serverAddress } from './servers/address';
import { openServer } from './servers/open-server';

const PROBE = {
  task: 'diagnose',
  prompt: 'Say in one sentence what a stack trace is. Reply in JSON: {"answer": "..."}',
  schema: serverSchema(z.object({ answer: z.string().max(120) })),
  maxOutputTokens: 128,
  temperature: 0,
};

/** Has each chosen model really generate, the way the agents would. What was learnt before a failure is kept. */
export async function diagnose(settings: ModelSettings, signal?: AbortSignal): Promise<Diagnosis> {
  const diagnosis: Diagnosis = { ok: false, url: '' };
  try {
    const address = serverAddress(settings, process.env);
    diagnosis.url = address.url;
    const server = await openServer(address, signal);
    diagnosis.version = await server.version(signal);
    const roles = await selectRoles(server, settings, signal);
    const { large, small } = modelsOn(server, roles, settings);
    Object.assign(diagnosis, { model: large.name, contextTokens: large.contextTokens });
    if (small !== large) await probe(small, signal);
    // The first generation includes the time to load the model, so the second is the one that is timed.
    await probe(large, signal);
    diagnosis.tokensPerSecond = await probe(large, signal);
    diagnosis.gpuShare = await server.gpuShare(roles.large, signal);
    return { ...diagnosis, ok: true };
  } catch (error) {
    if (!(error instanceof CulpritError) || error.kind === 'cancelled') throw error;
    return { ...diagnosis, problem: error.message };
  }
}

/** Returns output tokens a second. */
async function probe(model: Model, signal: AbortSignal | undefined): Promise<number> {
  const start = performance.now();
  const { text, outputTokens } = await model.complete({ ...PROBE, signal });
  const seconds = (performance.now() - start) / 1000;
  if (!withoutThinking(text).trim()) {
    throw new ModelFault(
      'invalid-reply',
      `${model.name} gave no answer within ${PROBE.maxOutputTokens} tokens. Choose a model whose thinking can be turned off.`,
    );
  }
  return Math.round((outputTokens / seconds) * 10) / 10;
}
