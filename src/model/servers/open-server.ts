import { ModelFault } from '../fault';
import type { ServerAddress } from './address';
import { OllamaServer } from './ollama';
import { OpenAiServer, rootUrl } from './openai';
import { strangerFault } from './read-fault';
import type { Server } from './server';
import { ifOffered } from './transport';

/**
 * Lists the server's models. The kind that the settings name is tried first, and Ollama if they name none.
 * With a model's name in hand no list is needed, and some gateways have none.
 */
export async function openServer(address: ServerAddress, signal?: AbortSignal, modelName?: string): Promise<Server> {
  const kinds = address.api === 'openai' ? [openCompatible, OllamaServer.open] : [OllamaServer.open, OpenAiServer.open];
  for (const open of kinds) {
    try {
      return await open(address, signal);
    } catch (error) {
      if (!(error instanceof ModelFault && error.fault === 'not-found')) throw error;
    }
  }
  if (modelName?.trim() && address.api !== 'ollama') return new OpenAiServer(address, []);
  throw strangerFault(address, 'Check the address. For a gateway that lists no models, name the model.');
}

/** Ollama's own interface is preferred: only there can the context be set, and a cloud model be told. */
async function openCompatible(address: ServerAddress, signal?: AbortSignal): Promise<Server> {
  const server = await OpenAiServer.open(address, signal);
  if (server.listsEveryModel) return server;
  return (await ifOffered(OllamaServer.open({ ...address, url: rootUrl(address) }, signal))) ?? server;
}
