import { ModelFault } from '../fault';
import type { ServerAddress } from './address';
import { RequestForm } from './openai-request';
import { readCompletion } from './openai-stream';
import { strangerFault } from './read-fault';
import { type Generated, type Generation, hasCloudName, type InstalledModel, type Server } from './server';
import { BRIEF, exchange, ifOffered } from './transport';

const VERSION_SEGMENT = /\/v\d+$/;

/** By server and model. Each objection costs a request, so what they taught is kept while the process lives. */
const requestForms = new Map<string, RequestForm>();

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
  readonly listsEveryModel: boolean;
  private readonly owner: string | undefined;

  constructor(
    readonly address: ServerAddress,
    listed: ListedModel[],
  ) {
    this.installed = listed.map((model) => installedModel(model, address));
    this.owner = listed[0]?.owned_by;
    this.ignoresModelName = this.owner === 'llamacpp' && listed.length === 1;
    this.listsEveryModel = this.owner === 'vllm' || this.owner === 'llamacpp';
  }

  static async open(address: ServerAddress, signal?: AbortSignal): Promise<OpenAiServer> {
    const listing = await getJson<{ data?: ListedModel[] | null }>(address, `${apiUrl(address)}/models`, signal);
    if (listing?.data === undefined) throw strangerFault(address);
    return new OpenAiServer(address, listing.data ?? []);
  }

  async describe(model: InstalledModel, signal?: AbortSignal): Promise<InstalledModel> {
    if (this.owner !== 'llamacpp') return model;
    const properties = await this.getFromRoot<LlamaProperties>('props', signal);
    const context = properties?.default_generation_settings?.n_ctx || undefined;
    return { ...model, contextLimit: context, affordableContext: context };
  }

  async generate(generation: Generation): Promise<Generated> {
    const key = `${this.address.url} ${generation.model.name}`;
    const form = requestForms.get(key) ?? new RequestForm();
    const body = JSON.stringify(form.body(generation));
    try {
      return await exchange(this.address, generation, async ({ fetch, heard }) => {
        const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
        return readCompletion(await fetch(`${apiUrl(this.address)}/chat/completions`, request), generation, heard);
      });
    } catch (error) {
      const next =
        error instanceof ModelFault && error.fault === 'bad-request' && form.after(error.message, generation);
      if (!next) throw error;
      requestForms.set(key, next);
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

export function rootUrl({ url }: ServerAddress): string {
  return url.replace(VERSION_SEGMENT, '');
}

function apiUrl({ url }: ServerAddress): string {
  return /\/v\d+\w*(\/|$)/.test(new URL(url).pathname) ? url : `${url}/v1`;
}

function getJson<T>(address: ServerAddress, url: string, signal: AbortSignal | undefined): Promise<T | undefined> {
  return exchange(address, { patience: BRIEF, signal }, async ({ fetch }) => (await fetch(url)).json());
}

function installedModel({ id, meta, max_model_len }: ListedModel, address: ServerAddress): InstalledModel {
  return {
    name: id,
    fingerprint: meta?.size ? `${id}@${meta.size}` : id,
    serverUrl: address.url,
    isCloud: hasCloudName(id),
    billionsOfParameters: meta?.n_params && meta.n_params / 1e9,
    contextLimit: max_model_len,
    affordableContext: max_model_len,
  };
}
