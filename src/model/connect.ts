import pLimit from 'p-limit';
import { CulpritError } from '../protocol/errors';
import type { ModelStatus } from '../protocol/model-status';
import type { ModelSettings } from '../protocol/settings';
import { ModelFault } from './fault';
import type { Models } from './model';
import { MissingModel, type Roles, selectRoles } from './select-roles';
import { type Connection, ServedModel } from './served-model';
import { serverAddress } from './servers/address';
import { openServer } from './servers/open-server';
import type { Server } from './servers/server';

const DEFAULT_CONTEXT_TOKENS = 8192;
const LONGEST_TIMER_MILLISECONDS = 2 ** 31 - 1;

/** The models for one run. Throws a `CulpritError` whose message is one line on how to get them. */
export async function connectModels(settings: ModelSettings, signal?: AbortSignal): Promise<Models> {
  const server = await openServer(serverAddress(settings, process.env), signal);
  return modelsOn(server, await selectRoles(server, settings, signal), settings);
}

/** Whether the agents could run now. No model is loaded to find out. */
export async function modelStatus(settings: ModelSettings): Promise<ModelStatus> {
  let url = '';
  try {
    const address = serverAddress(settings, process.env);
    url = address.url;
    const { large, small } = await selectRoles(await openServer(address), settings);
    return { state: 'ready', url, model: large.name, smallModel: small.name };
  } catch (error) {
    if (!(error instanceof CulpritError)) throw error;
    const { message } = error;
    if (error instanceof MissingModel) return { state: 'no-model', url, message, pull: error.pull };
    const refused = error instanceof ModelFault && error.fault === 'refused';
    return { state: refused ? 'refused' : 'unreachable', url, message };
  }
}

export function modelsOn(server: Server, roles: Roles, settings: ModelSettings): Models {
  const concurrency = Math.ceil(positive('The concurrency', settings.concurrency) ?? 1);
  const timeout = process.env.CULPRIT_MODEL_TIMEOUT;
  const timeoutSeconds = positive('CULPRIT_MODEL_TIMEOUT', timeout ? Number(timeout) : undefined);
  const connection: Connection = {
    server,
    contextTokens: Math.ceil(positive('The context size', settings.contextTokens) ?? DEFAULT_CONTEXT_TOKENS),
    queue: pLimit(concurrency),
    timeoutMilliseconds: timeoutSeconds && Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MILLISECONDS),
  };
  const large = new ServedModel(roles.large, connection);
  const small = roles.small.name === large.name ? large : new ServedModel(roles.small, connection);
  return { large, small, concurrency };
}

function positive(setting: string, value: number | undefined): number | undefined {
  if (value === undefined || (value > 0 && Number.isFinite(value))) return value;
  throw new CulpritError('input', `${setting} must be a number above 0. Correct it, or leave it out.`);
}
