import { type ModelResponse, Ollama } from 'ollama/browser';
import type { PullProgress } from '../../protocol/model-status';
import type { ServerAddress } from './address';
import { contextsOf } from './ollama-context';
import { chatDropsSchema, generateOn } from './ollama-generate';
import { strangerFault } from './read-fault';
import { type Generated, type Generation, hasCloudName, type InstalledModel, type Server } from './server';
import { BRIEF, type Channel, exchange, ifOffered, type Patience } from './transport';

/** Checking the digest of a large download is silent for minutes. */
const DOWNLOAD: Patience = { first: 60_000, between: 900_000 };
const BILLIONS_BY_SUFFIX: Record<string, number> = { K: 1e-6, M: 1e-3, B: 1, T: 1e3 };

/** Fields that servers send and the client's types lack. */
interface RemoteMarks {
  remote_host?: string;
  remote_model?: string;
}

type LoadedModel = ModelResponse & { context_length?: number };

export class OllamaServer implements Server {
  readonly api = 'ollama';
  readonly ignoresModelName = false;
  readonly listsEveryModel = true;
  private knownVersion: string | undefined;

  private constructor(
    readonly address: ServerAddress,
    readonly installed: readonly InstalledModel[],
  ) {}

  static async open(address: ServerAddress, signal?: AbortSignal): Promise<OllamaServer> {
    const listing = await askBriefly(address, signal, (client) => client.list());
    // llama.cpp imitates this listing, with OpenAI's `data` beside it, but not the rest of Ollama's interface.
    if (listing?.models === undefined || 'data' in listing) throw strangerFault(address);
    return new OllamaServer(
      address,
      (listing.models ?? []).map((listed) => installedModel(listed, address)),
    );
  }

  async describe(model: InstalledModel, signal?: AbortSignal): Promise<InstalledModel> {
    const shown = await ifOffered(askBriefly(this.address, signal, (client) => client.show({ model: model.name })));
    if (!shown) return model;
    const { contextLimit, affordableContext = 0 } = contextsOf(shown.model_info);
    // Keeping the context that the model is loaded with also spares a reload.
    const loadedContext = (await this.loaded(model, signal))?.context_length ?? 0;
    return {
      ...model,
      isCloud: model.isCloud || isRemote(shown as RemoteMarks),
      contextLimit,
      affordableContext: Math.max(affordableContext, loadedContext),
      generates: shown.capabilities?.includes('completion'),
      canThink: shown.capabilities?.includes('thinking'),
    };
  }

  async generate(generation: Generation): Promise<Generated> {
    const { schema, model, thinks, signal } = generation;
    const avoidsChat = schema && model.canThink && !thinks && chatDropsSchema(await this.version(signal));
    return exchange(this.address, generation, (channel) =>
      generateOn(clientOn(this.address, channel), avoidsChat ? 'generate' : 'chat', generation, channel.heard),
    );
  }

  async version(signal?: AbortSignal): Promise<string | undefined> {
    this.knownVersion ??= (await ifOffered(askBriefly(this.address, signal, (client) => client.version())))?.version;
    return this.knownVersion;
  }

  async gpuShare(model: InstalledModel, signal?: AbortSignal): Promise<number | undefined> {
    const loaded = await this.loaded(model, signal);
    return loaded?.size ? (loaded.size_vram ?? 0) / loaded.size : undefined;
  }

  pull(model: string, onProgress: (progress: PullProgress) => void, signal?: AbortSignal): Promise<void> {
    return exchange(this.address, { patience: DOWNLOAD, signal }, async (channel) => {
      const download = await clientOn(this.address, channel).pull({ model, stream: true });
      for await (const { status, completed, total } of download) {
        channel.heard();
        onProgress({ status, completed, total });
      }
    });
  }

  private async loaded(model: InstalledModel, signal: AbortSignal | undefined): Promise<LoadedModel | undefined> {
    const running = await ifOffered(askBriefly(this.address, signal, (client) => client.ps()));
    return running?.models?.find(({ name }) => name === model.name);
  }
}

/** A client for one exchange: the client's own `abort()` does nothing until the first token has come. */
function clientOn({ url }: ServerAddress, { fetch }: Channel): Ollama {
  return new Ollama({ host: url, fetch });
}

function askBriefly<T>(
  address: ServerAddress,
  signal: AbortSignal | undefined,
  question: (client: Ollama) => Promise<T>,
): Promise<T> {
  return exchange(address, { patience: BRIEF, signal }, (channel) => question(clientOn(address, channel)));
}

function installedModel(listed: ModelResponse, address: ServerAddress): InstalledModel {
  const name = listed.name ?? listed.model;
  const [, amount, suffix = ''] = /^([\d.]+)([KMBT])$/.exec(listed.details?.parameter_size ?? '') ?? [];
  return {
    name,
    fingerprint: listed.digest || name,
    serverUrl: address.url,
    isCloud: hasCloudName(name) || isRemote(listed as RemoteMarks),
    family: listed.details?.family,
    billionsOfParameters: Number(amount) * (BILLIONS_BY_SUFFIX[suffix] ?? 0) || undefined,
  };
}

function isRemote({ remote_host, remote_model }: RemoteMarks): boolean {
  return Boolean(remote_host || remote_model);
}
