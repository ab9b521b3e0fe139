import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Responder } from './scripted-model';

/** A generation request, the same for both interfaces. */
export interface ChatRequest {
  model: string;
  prompt: string;
  /** The route that was asked. */
  path: string;
  schema?: { properties?: Record<string, unknown> };
  body: Record<string, unknown>;
  headers: IncomingHttpHeaders;
  /** Resolves when the reply has ended or the client has hung up. */
  closed: Promise<unknown>;
}

/** Takes over the response, to misbehave. */
export class Fault {
  constructor(readonly act: (response: ServerResponse, dialect: Dialect) => void) {}
}

export const faults = {
  status: (status: number, message = 'It went wrong.', headers = {}) =>
    new Fault((response, dialect) => sendJson(response, dialect.error(message), status, headers)),
  /** Sends `text`, if any, and then nothing more. */
  stall: (text?: string) => new Fault((response, dialect) => text && response.write(dialect.part(text))),
  /** Sends `text` and ends the response without the closing message. */
  cutShort: (text: string) => new Fault((response, dialect) => response.end(dialect.part(text))),
  /** Sends `text` and drops the connection. */
  hangUp: (text: string) =>
    new Fault((response, dialect) => response.write(dialect.part(text), () => response.destroy())),
  /** Sends `text` as a reply that hit the output limit. */
  truncated: (text: string) =>
    new Fault((response, dialect) => response.end(dialect.part(text) + dialect.end('length'))),
  errorInStream: (message: string) =>
    new Fault((response, dialect) => response.end(dialect.part('{') + dialect.event(dialect.error(message)))),
};

/** A reply of one token, the likeliest of `chances`, with their log-probabilities. */
export function firstToken(chances: Record<string, number>) {
  const alternatives = Object.entries(chances)
    .map(([token, chance]) => ({ token, logprob: Math.log(chance) }))
    .sort((a, b) => b.logprob - a.logprob);
  const logprobs = [{ ...alternatives[0], top_logprobs: alternatives }];
  return new Fault((response, dialect) =>
    response.end(dialect.part(logprobs[0].token, logprobs) + dialect.end('length')),
  );
}

/** A reply in which the server has set `thinking` apart from the answer. */
export function withThinking(thinking: string, answer: string, end: 'stop' | 'length' = 'stop') {
  return new Fault((response, dialect) =>
    response.end(dialect.thought(thinking) + dialect.part(answer) + dialect.end(end)),
  );
}

export interface ListedModel {
  name: string;
  /** As Ollama writes it: `7.6B`. */
  size?: string;
  family?: string;
  remoteHost?: string;
  capabilities?: string[];
  contextLength?: number;
}

export interface ModelServerOptions {
  api?: 'ollama' | 'openai';
  /** Defaults to one model, `stand-in:7b`. */
  models?: (string | ListedModel)[];
  /** Who an OpenAI-compatible server says owns its models, `vllm` by default. With null it lists none. */
  owner?: string | null;
  /** The bearer token that every request must carry. */
  token?: string;
  /** A string is sent as it is, a `Fault` is acted out, an Error is a 500, and any other value is sent as JSON. */
  reply?: (request: ChatRequest) => ReturnType<Responder>;
}

type Dialect = (typeof dialects)[keyof typeof dialects];

const line = (value: unknown) => `${JSON.stringify(value)}\n`;
const event = (value: unknown) => `data: ${JSON.stringify(value)}\n\n`;

const dialects = {
  ollama: {
    type: 'application/x-ndjson',
    event: line,
    error: (error: string): object => ({ error }),
    part: (content: string, logprobs?: object[]) =>
      line({ message: { role: 'assistant', content }, logprobs, done: false }),
    thought: (thinking: string) => line({ message: { role: 'assistant', content: '', thinking }, done: false }),
    end: (reason: string, promptTokens = 1, outputTokens = 1) =>
      line({ done: true, done_reason: reason, prompt_eval_count: promptTokens, eval_count: outputTokens }),
  },
  openai: {
    type: 'text/event-stream',
    event,
    error: (message: string): object => ({ error: { message } }),
    part: (content: string, logprobs?: object[]) =>
      event({ choices: [{ delta: { content }, logprobs: { content: logprobs }, finish_reason: null }] }),
    thought: (reasoning_content: string) => event({ choices: [{ delta: { reasoning_content }, finish_reason: null }] }),
    end: (reason: string, promptTokens = 1, outputTokens = 1) =>
      event({ choices: [{ delta: {}, finish_reason: reason }] }) +
      event({ choices: [], usage: { prompt_tokens: promptTokens, completion_tokens: outputTokens } }) +
      'data: [DONE]\n\n',
  },
};

/** A stand-in for Ollama or an OpenAI-compatible server, on a free loopback port. Close it when the test ends. */
export async function startModelServer(options: ModelServerOptions = {}) {
  const { api = 'ollama', token, reply = () => ({ gist: 'A list of calls.' }) } = options;
  const dialect = dialects[api];
  const models = (options.models ?? ['stand-in:7b']).map((model) =>
    typeof model === 'string' ? { name: model } : model,
  );
  const requests: ChatRequest[] = [];

  async function chat(body, response: ServerResponse) {
    const request: ChatRequest = {
      model: body.model,
      path: response.req.url!,
      prompt: body.prompt ?? body.messages.map(({ content }) => content).join('\n'),
      schema: body.format ?? body.response_format?.json_schema.schema,
      body,
      headers: response.req.headers,
      closed: once(response, 'close'),
    };
    requests.push(request);
    const answer = await reply(request);
    if (answer instanceof Error) throw answer;
    response.setHeader('content-type', dialect.type);
    if (answer instanceof Fault) return answer.act(response, dialect);
    const text = typeof answer === 'string' ? answer : JSON.stringify(answer);
    for (const part of text.match(/[^]{1,16}/gu) ?? []) response.write(dialect.part(part));
    response.end(dialect.end('stop', Math.ceil(request.prompt.length / 5), Math.ceil(text.length / 4)));
  }

  const routes = api === 'ollama' ? ollamaRoutes(models, chat) : openAiRoutes(models, chat, options.owner);
  const server = createServer(async (request, response) => {
    const { authorization } = request.headers;
    const route = routes[request.url ?? ''];
    try {
      if (token && authorization !== `Bearer ${token}`) sendJson(response, dialect.error(`Bad: ${authorization}`), 401);
      else if (!route) response.writeHead(404).end('404 page not found');
      else await route(request.method === 'POST' ? await json(request) : undefined, response);
    } catch (error) {
      sendJson(response, dialect.error(String(error)), 500);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Every generation request so far, in order. */
    requests,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

/** The address of a loopback port that was free a moment ago, so that a connection to it is refused. */
export async function unusedAddress() {
  const server = await startModelServer();
  await server.close();
  return server.url;
}

type Route = (body, response: ServerResponse) => unknown;

function ollamaRoutes(models: ListedModel[], chat: Route): Record<string, Route> {
  const listing = ({ name, size, family, remoteHost }: ListedModel) => ({
    name,
    digest: `digest-of-${name}`,
    size: 1000,
    remote_host: remoteHost,
    details: { family, parameter_size: size },
  });
  return {
    ...openAiRoutes(models, chat, 'library'),
    '/api/chat': chat,
    '/api/version': (_, response) => sendJson(response, { version: '0.24.0' }),
    '/api/tags': (_, response) => sendJson(response, { models: models.map(listing) }),
    '/api/ps': (_, response) =>
      sendJson(response, { models: models.map((model) => ({ ...listing(model), size_vram: 750 })) }),
    '/api/show': (body, response) => {
      const { capabilities = ['completion'], contextLength = 32768 } = models.find(({ name }) => name === body.model)!;
      sendJson(response, { capabilities, model_info: { 'llama.context_length': contextLength } });
    },
    '/api/pull': (body, response) => {
      models.push({ name: body.name });
      const steps = [0, 500, 1000].map((completed) => ({ status: 'pulling weights', completed, total: 1000 }));
      response.end([{ status: 'pulling manifest' }, ...steps, { status: 'success' }].map(line).join(''));
    },
  };
}

function openAiRoutes(models: ListedModel[], chat: Route, owner: string | null = 'vllm'): Record<string, Route> {
  if (owner === null) return { '/v1/chat/completions': chat };
  const data = models.map(({ name, contextLength }) => ({ id: name, owned_by: owner, max_model_len: contextLength }));
  return {
    '/v1/chat/completions': chat,
    '/v1/models': (_, response) => sendJson(response, { object: 'list', data }),
    '/version': (_, response) => sendJson(response, { version: '0.11.0' }),
  };
}

function sendJson(response: ServerResponse, value: unknown, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
}
