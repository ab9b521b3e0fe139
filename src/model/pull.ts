import { CulpritError } from '../protocol/errors';
import type { PullProgress } from '../protocol/model-status';
import type { ModelSettings } from '../protocol/settings';
import { cloudRefusal } from './select-roles';
import { serverAddress } from './servers/address';
import { OllamaServer } from './servers/ollama';
import { openServer } from './servers/open-server';
import { hasCloudName } from './servers/server';

/** Has Ollama download a model. After a cancel, the next pull goes on from where this one stopped. */
export async function pullModel(
  settings: ModelSettings,
  name: string,
  onProgress: (progress: PullProgress) => void,
  signal?: AbortSignal,
): Promise<void> {
  if (hasCloudName(name) && !settings.allowCloudModels) throw cloudRefusal(name);
  const server = await openServer(serverAddress(settings, process.env), signal);
  if (!(server instanceof OllamaServer)) {
    throw new CulpritError('input', `Only Ollama downloads models. Load ${name} on ${server.address.url} itself.`);
  }
  await server.pull(name, onProgress, signal);
}
