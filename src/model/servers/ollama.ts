import { type ChatRequest, type ModelResponse, Ollama } from 'ollama/browser';
import type { PullProgress } from '../../protocol/model-status';
import type { ServerAddress } from './address';
import { strangerFault } from './read-fault';
import { type Generated, type Generation, hasCloudName, type InstalledModel, runsAway, type Server } from './server';
import { BRIEF, type Channel, exchange, ifOffered, type Patience } from './transport';

/** Checking the digest of a large download is silent for minutes. */
const DOWNLOAD: Patience = { first: 60_000, between: 900_000 };
const BILLIONS_BY_SUFFIX: Record<string, number> = { K: 1e-6, M: 1e-3, B: 1, T: 1e3 };

/** Fields that servers send and the client's types lack. */
interface RemoteMarks {
  remote_host?: string;
  remote_model?: string;
}

export class OllamaServer implements Server {
  readonly api = 'ollama';
  readonly ignoresModelName = false;

  private constructor(
    readonly address: ServerAddress,
    readonly installed: readonly InstalledModel[],
  ) {}

  static async open(address: ServerAddress, signal?: AbortSignal): Promise<OllamaServer> {
    const listing = await askBriefly(address, signal, (client) => client.list());
    // llama.cpp imitates this listing, with OpenAI's `data` beside it, but not the rest of Ollama's interface.
    if (listing?.models === undefined || 'data' in listing) throw strangerFault(address);
    return new OllamaServer(address, (listing.models ?? []).map(installedModel));
  }

  async describe(model: InstalledModel, signal?: AbortSignal): Promise<InstalledModel> {
    const shown = await ifOffered(askBriefly(this.address, signal, (client) => client.show({ model: model.name })));
    if (!shown) return model;
    const limit = Object.entries(shown.model_info ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key));
    return {
      ...model,
      isCloud: model.isCloud || isRemote(shown as RemoteMarks),
      contextLimit: Number(limit?.[1]) || undefined,
      generates: shown.capabilities?.includes('completion'),
    };
  }

  generate(generation: Generation): Promise<Generated> {
    return exchange(this.address, generation, async (channel) => {
      let text = '';
      for await (const part of await clientOn(this.address, channel).chat(chatRequest(generation))) {
        channel.heard();
        text += part.message?.content ?? '';
        if (part.done) {
          const truncated = part.done_reason === 'length';
          return { text, truncated, promptTokens: part.prompt_eval_count, outputTokens: part.eval_count };
        }
        if (runsAway(text, generation)) break;
      }
      return { text, truncated: true };
    });
  }

  async version(signal?: AbortSignal): Promise<string | undefined> {
    return (await ifOffered(askBriefly(this.address, signal, (client) => client.version())))?.version;
  }

  async gpuShare(model: InstalledModel, signal?: AbortSignal): Promise<number | undefined> {
    const running = await ifOffered(askBriefly(this.address, signal, (client) => client.ps()));
    const loaded = running?.models?.find(({ name }) => name === model.name);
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

function chatRequest(generation: Generation): ChatRequest & { stream: true; truncate: false; shift: false } {
  return {
    model: generation.model.name,
    messages: [{ role: 'user', content: generation.prompt }],
    stream: true,
    format: generation.schema,
    // The gpt-oss models cannot stop thinking, and ignore `false`.
    think: generation.model.family === 'gptoss' ? 'low' : false,
    // Without these two, Ollama silently drops the start of a prompt that is too long.
    truncate: false,
    shift: false,
    options: {
      num_ctx: generation.contextTokens,
      num_predict: generation.maxOutputTokens,
      temperature: generation.temperature,
    },
  };
}

function installedModel(listed: ModelResponse): InstalledModel {
  const name = listed.name ?? listed.model;
  const [, amount, suffix = ''] = /^([\d.]+)([KMBT])$/.exec(listed.details?.parameter_size ?? '') ?? [];
  return {
    name,
    fingerprint: listed.digest || name,
    isCloud: hasCloudName(name) || isRemote(listed as RemoteMarks),
    family: listed.details?.family,
    billionsOfParameters: Number(amount) * (BILLIONS_BY_SUFFIX[suffix] ?? 0) || undefined,
  };
}

function isRemote({ remote_host, remote_model }: RemoteMarks): boolean {
  return Boolean(remote_host || remote_model);
}
