import { z } from 'zod';
import type { EditorChat } from '../protocol/editor-chat';
import { CulpritError } from '../protocol/errors';
import type { Diagnosis } from '../protocol/model-status';
import type { ModelSettings } from '../protocol/settings';
import { ask, askForChances } from './ask';
import { Budget } from './budget';
import { modelsOn } from './connect';
import { EDITOR_ADDRESS, EditorModel } from './editor-model';
import { ModelFault } from './fault';
import type { Model } from './model';
import { selectRoles } from './select-roles';
import { serverAddress } from './servers/address';
import { openServer } from './servers/open-server';

const PROBE = {
  task: 'diagnose',
  // The prompt does not name the field, so only a server that applies the schema can give it.
  prompt: 'Say in one short sentence what a stack trace is. Reply in JSON, on one line.',
  schema: z.object({ gist: z.string().max(120) }),
  maxOutputTokens: 160,
  temperature: 0,
};
const CHOICE_PROBE = { task: 'diagnose', prompt: 'Is water wet? Answer Yes or No.', choices: ['Yes', 'No'] };
const PROBE_LIMITS = { calls: 4, promptTokens: 2000, outputTokens: 8000 };

/** Has each chosen model really generate, the way the agents would. What was learnt before a failure is kept. */
export async function diagnose(settings: ModelSettings, signal?: AbortSignal, editor?: EditorChat): Promise<Diagnosis> {
  const diagnosis: Diagnosis = { ok: false, url: '' };
  const examine = async (model: Model): Promise<void> => {
    Object.assign(diagnosis, { model: model.name, contextTokens: model.contextTokens });
    // The first generation includes the time to load the model, so the second is the one that is timed.
    await probe(model, signal);
    diagnosis.tokensPerSecond = await probe(model, signal);
    diagnosis.thinks = Boolean(model.thinkingTokens);
    const chances = await askForChances({ ...CHOICE_PROBE, model, budget: new Budget(PROBE_LIMITS), signal });
    diagnosis.givesLogProbabilities = chances !== undefined;
  };
  try {
    if (settings.editorModel) {
      diagnosis.url = EDITOR_ADDRESS;
      await examine(await EditorModel.open(settings.editorModel, editor));
      return { ...diagnosis, ok: true };
    }
    const address = serverAddress(settings, process.env);
    diagnosis.url = address.url;
    const server = await openServer(address, signal, settings.model);
    diagnosis.version = await server.version(signal);
    const roles = await selectRoles(server, settings, signal);
    const { large, small } = modelsOn(server, roles, settings);
    await examine(large);
    diagnosis.gpuShare = await server.gpuShare(roles.large, signal);
    if (small !== large) await probe(small, signal);
    return { ...diagnosis, ok: true };
  } catch (error) {
    if (!(error instanceof CulpritError) || error.kind === 'cancelled') throw error;
    return { ...diagnosis, problem: error.message };
  }
}

/** Returns output tokens a second. */
async function probe(model: Model, signal: AbortSignal | undefined): Promise<number> {
  const budget = new Budget(PROBE_LIMITS);
  const start = performance.now();
  await ask({ ...PROBE, model, budget, signal }).catch((error: unknown) => {
    if (!(error instanceof ModelFault && error.fault === 'invalid-reply')) throw error;
    const advice = model.thinkingTokens
      ? 'Choose a model whose thinking can be turned off.'
      : 'The server does not hold it to a JSON schema. Update the server, or choose another model.';
    throw new ModelFault('invalid-reply', `${error.message} ${advice}`);
  });
  return Math.round((budget.usage.outputTokens / (performance.now() - start)) * 10_000) / 10;
}
