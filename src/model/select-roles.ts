import { CulpritError } from '../protocol/errors';
import { type ModelSettings, RECOMMENDED_MODEL } from '../protocol/settings';
import { findNamed, lookAlikes, rankForFiltering, rankForReasoning } from './choose-models';
import { ModelFault } from './fault';
import { hasCloudName, type InstalledModel, type Server } from './servers/server';

export interface Roles {
  large: InstalledModel;
  small: InstalledModel;
}

/** The server runs, but has no model that will do. */
export class MissingModel extends CulpritError {
  constructor(
    message: string,
    /** The model that the server could download. */
    readonly pull?: string,
  ) {
    super('model', message);
    this.name = 'MissingModel';
  }
}

/** The models that the settings name, or else the best that are installed. */
export async function selectRoles(server: Server, settings: ModelSettings, signal?: AbortSignal): Promise<Roles> {
  const [largeName, smallName] = [settings.model?.trim(), settings.smallModel?.trim()];
  const firstUsable = async (ranked: InstalledModel[]): Promise<InstalledModel | undefined> => {
    // Even once it is allowed, a cloud model is chosen only when there is no other.
    for (const listed of ranked.toSorted((a, b) => Number(a.isCloud) - Number(b.isCloud))) {
      if (listed.isCloud && !settings.allowCloudModels) continue;
      const model = await server.describe(listed, signal);
      if (model.generates !== false && (!model.isCloud || settings.allowCloudModels)) return model;
    }
    return undefined;
  };

  const large = largeName
    ? await selectNamed(server, largeName, settings, signal)
    : await firstUsable(rankForReasoning(server.installed));
  if (!large) throw nothingUsable(server);
  const equals = largeName || server.api === 'ollama' ? [large] : lookAlikes(server.installed, large);
  if (equals.length > 1) {
    throw new MissingModel(
      `Nothing tells the models at ${server.address.url} apart. Name one, such as: ${namesOf(equals)}.`,
    );
  }
  if (smallName) return { large, small: await selectNamed(server, smallName, settings, signal) };
  // Someone who names one model expects no other to be loaded.
  const small = largeName ? undefined : await firstUsable(rankForFiltering(server.installed, large));
  return { large, small: small && !small.isCloud ? small : large };
}

export function cloudRefusal(name: string): ModelFault {
  return new ModelFault(
    'refused',
    `${name} is a cloud model, so your code would leave this machine. Choose a local model, or allow cloud models.`,
  );
}

async function selectNamed(
  server: Server,
  name: string,
  { allowCloudModels }: ModelSettings,
  signal: AbortSignal | undefined,
): Promise<InstalledModel> {
  if (hasCloudName(name) && !allowCloudModels) throw cloudRefusal(name);
  const listed = findNamed(server.installed, name) ?? standInFor(server, name);
  if (!listed) throw notInstalled(server, name);
  const model = await server.describe(listed, signal);
  if (model.isCloud && !allowCloudModels) throw cloudRefusal(name);
  if (model.generates === false) throw new MissingModel(`${name} cannot write text. Choose a chat model.`);
  return model;
}

/** What to ask for when the list lacks a name. */
function standInFor(server: Server, name: string): InstalledModel | undefined {
  if (server.ignoresModelName) return server.installed[0];
  return server.listsEveryModel
    ? undefined
    : { name, fingerprint: name, serverUrl: server.address.url, isCloud: false };
}

function namesOf(models: readonly InstalledModel[]): string {
  return models
    .slice(0, 5)
    .map(({ name }) => name)
    .join(', ');
}

function notInstalled({ api, address, installed }: Server, name: string): MissingModel {
  const missing = `The model ${name} is not installed at ${address.url}.`;
  if (api === 'ollama') return new MissingModel(`${missing} Get it with "ollama pull ${name}".`, name);
  return new MissingModel(
    `${missing} ${installed.length ? `Choose one of: ${namesOf(installed)}.` : 'Load it there.'}`,
  );
}

function nothingUsable({ api, address, installed }: Server): MissingModel {
  const lack = installed.some(({ isCloud }) => isCloud)
    ? `The server at ${address.url} has no local chat model, and cloud models are not allowed.`
    : `The server at ${address.url} has no chat model.`;
  return api === 'ollama'
    ? new MissingModel(`${lack} To get the agents, run "ollama pull ${RECOMMENDED_MODEL}".`, RECOMMENDED_MODEL)
    : new MissingModel(`${lack} To get the agents, load one there or name the one to use.`);
}
