import { ModelFault } from '../fault';
import type { ServerAddress } from './address';
import { OllamaServer } from './ollama';
import { OpenAiServer } from './openai';
import { strangerFault } from './read-fault';
import type { Server } from './server';

/** Lists the server's models. The kind that the settings name is tried first, and Ollama if they name none. */
export async function openServer(address: ServerAddress, signal?: AbortSignal): Promise<Server> {
  for (const kind of address.api === 'openai' ? [OpenAiServer, OllamaServer] : [OllamaServer, OpenAiServer]) {
    try {
      return await kind.open(address, signal);
    } catch (error) {
      if (!(error instanceof ModelFault && error.fault === 'not-found')) throw error;
    }
  }
  throw strangerFault(address);
}
