import { ModelFault } from '../fault';
import type { ServerAddress } from './address';
import { OllamaServer } from './ollama';
import { readCompletion } from './openai-stream';
import { strangerFault } from './read-fault';
import { type Generated, type Generation, hasCloudName, type InstalledModel, type Server } from './server';
import { BRIEF, exchange, ifOffered } from './transport';

const VERSION_SEGMENT = /\/v\d+$/;

/** Parts of a request that Culprit can do without, each with the words by which a server objects to it. */
const OPTIONAL_FIELDS: Record<string, RegExp> = {
  chat_template_kwargs: /chat_template_kwargs/,
  stream_options: /stream_options/,
  response_format: /response_format|json_schema|grammar|guided/i,
};

interface ListedModel {
  id: string;
  owned_by?: string;
  /** From vLLM. */
  max_model_len?: number;
  /** From llama.cpp. */
  meta?: { n_params?: number; size?: number };
}

interface LlamaProperties {
  build_info?: string;
  default_generation_settings?: { n_ctx?: number };
}

/** vLLM, llama.cpp and other servers that speak OpenAI's chat completions. */
export class OpenAiServer implements Server {
  readonly api = 'openai';
  readonly installed: readonly InstalledModel[];
  readonly ignoresModelName: boolean;
  private readonly owner: string | undefined;
  private readonly rejectedFields = new Set<string>();

  private constructor(
    readonly address: ServerAddress,
    listed: ListedModel[],
  ) {
    this.installed = listed.map(installedModel);
    this.owner = listed[0]?.owned_by;
    this.ignoresModelName = this.owner === 'llamacpp' && listed.length === 1;
  }

  static async open(address: ServerAddress, signal?: AbortSignal): Promise<OpenAiServer> {
    const listing = await getJson<{ data?: ListedModel[] | null }>(address, `${apiUrl(address)}/models`, signal);
    if (listing?.data === undefined) throw strangerFault(address);
    return new OpenAiServer(address, listing.data ?? []);
  }

  async describe(model: InstalledModel, signal?: AbortSignal): Promise<InstalledModel> {
    if (this.owner === 'vllm') return model;
    if (this.owner === 'llamacpp') {
      const properties = await this.getFromRoot<LlamaProperties>('props', signal);
      return { ...model, contextLimit: properties?.default_generation_settings?.n_ctx || undefined };
    }
    // This may be Ollama, which tells only through its own interface that a model runs in the cloud.
    const ollama = await ifOffered(OllamaServer.open({ ...this.address, url: rootUrl(this.address) }, signal));
    return { ...model, ...ollama?.installed.find(({ name }) => name === model.name) };
  }

  async generate(generation: Generation): Promise<Generated> {
    const fields = Object.entries(chatRequest(generation)).filter(([field]) => !this.rejectedFields.has(field));
    const body = Object.fromEntries(fields);
    try {
      return await exchange(this.address, generation, async ({ fetch, heard }) => {
        const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
        return readCompletion(await fetch(`${apiUrl(this.address)}/chat/completions`, request), generation, heard);
      });
    } catch (error) {
      const objection = error instanceof ModelFault && error.fault === 'bad-request' ? error.message : '';
      const rejected = Object.keys(body).find((field) => body[field] && OPTIONAL_FIELDS[field]?.test(objection));
      if (!rejected) throw error;
      this.rejectedFields.add(rejected);
      return this.generate(generation);
    }
  }

  async version(signal?: AbortSignal): Promise<string | undefined> {
    if (this.owner === 'llamacpp') return (await this.getFromRoot<LlamaProperties>('props', signal))?.build_info;
    return (await this.getFromRoot<{ version?: string }>('version', signal))?.version;
  }

  /** This interface has no way to ask. */
  async gpuShare(): Promise<undefined> {
    return undefined;
  }

  private getFromRoot<T>(path: string, signal: AbortSignal | undefined): Promise<T | undefined> {
    return ifOffered(getJson<T>(this.address, `${rootUrl(this.address)}/${path}`, signal));
  }
}

function rootUrl({ url }: ServerAddress): string {
  return url.replace(VERSION_SEGMENT, '');
}

function apiUrl({ url }: ServerAddress): string {
  return /\/v\d+\w*(\/|$)/.test(new URL(url).pathname) ? url : `${url}/v1`;
}

function getJson<T>(address: ServerAddress, url: string, signal: AbortSignal | undefined): Promise<T | undefined> {
  return exchange(address, { patience: BRIEF, signal }, async ({ fetch }) => (await fetch(url)).json());
}

function chatRequest({ model, prompt, schema, maxOutputTokens, temperature }: Generation): Record<string, unknown> {
  return {
    model: model.name,
    messages: [{ role: 'user', content: prompt }],
    max_tokens: maxOutputTokens,
    temperature,
    stream: true,
    stream_options: { include_usage: true },
    response_format: schema && { type: 'json_schema', json_schema: { name: 'reply', schema } },
    chat_template_kwargs: { enable_thinking: false },
  };
}

function installedModel({ id, meta, max_model_len }: ListedModel): InstalledModel {
  return {
    name: id,
    fingerprint: meta?.size ? `${id}@${meta.size}` : id,
    isCloud: hasCloudName(id),
    billionsOfParameters: meta?.n_params && meta.n_params / 1e9,
    contextLimit: max_model_len,
  };
}
