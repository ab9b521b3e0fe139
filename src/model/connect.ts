import pLimit from 'p-limit';
import type { EditorChat } from '../protocol/editor-chat';
import { CulpritError } from '../protocol/errors';
import type { ModelStatus } from '../protocol/model-status';
import type { ModelSettings } from '../protocol/settings';
import { EDITOR_ADDRESS, EditorModel } from './editor-model';
import { ModelFault } from './fault';
import type { Models } from './model';
import { MissingModel, type Roles, selectRoles } from './select-roles';
import { type Connection, ServedModel } from './served-model';
import { serverAddress } from './servers/address';
import { openServer } from './servers/open-server';
import type { Server } from './servers/server';

const LONGEST_TIMER_MILLISECONDS = 2 ** 31 - 1;

/** The models for one run. Throws a `CulpritError` whose message is one line on how to get them. */
export async function connectModels(
  settings: ModelSettings,
  signal?: AbortSignal,
  editor?: EditorChat,
): Promise<Models> {
  if (settings.editorModel) {
    const model = await EditorModel.open(settings.editorModel, editor);
    return { large: model, small: model, concurrency: 1 };
  }
  const server = await openServer(serverAddress(settings, process.env), signal, settings.model);
  return modelsOn(server, await selectRoles(server, settings, signal), settings);
}

/** Whether the agents could run now. No model is loaded to find out. */
export async function modelStatus(settings: ModelSettings, editor?: EditorChat): Promise<ModelStatus> {
  let url = '';
  try {
    url = settings.editorModel ? EDITOR_ADDRESS : serverAddress(settings, process.env).url;
    const { large, small } = await connectModels(settings, undefined, editor);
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
  const contextTokens = positive('The context size', settings.contextTokens);
  const connection: Connection = {
    server,
    contextTokens: contextTokens && Math.ceil(contextTokens),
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
