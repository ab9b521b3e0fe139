import { yesOrNo } from '../../bench/agents/simulated-model';
import type { CompletionRequest, Model, Models } from '../../src/model/model';
import { estimateTokens } from '../../src/model/tokens';

/** A string is sent as it is, an Error is thrown, a number is the log-odds of a yes, and any other value is sent as JSON. */
export type Reply = string | number | Error | object;
export type Responder = (request: CompletionRequest) => Reply | Promise<Reply>;

/** One function for all requests, or by task: a reply, a function, or a list used in turn whose last entry repeats. */
export type Script = Responder | Record<string, Reply | Responder | (Reply | Responder)[]>;

export interface ScriptedModel extends Model {
  /** Every request so far, in order. */
  requests: CompletionRequest[];
}

/** A model that answers from a script. Like a real one, it is cut off at `maxOutputTokens` and can be cancelled. */
export function scriptedModel(script: Script, { name = 'scripted', contextTokens = 8192 } = {}): ScriptedModel {
  const requests: CompletionRequest[] = [];

  function replyTo(request: CompletionRequest) {
    if (typeof script === 'function') return script(request);
    const entries = [script[request.task] ?? new Error(`The script has no reply for "${request.task}".`)].flat();
    const turn = requests.filter(({ task }) => task === request.task).length - 1;
    const entry = entries[Math.min(turn, entries.length - 1)];
    return typeof entry === 'function' ? entry(request) : entry;
  }

  return {
    name,
    fingerprint: name,
    contextTokens,
    requests,
    async complete(request) {
      requests.push(request);
      const reply = await untilAborted(replyTo(request), request.signal);
      if (reply instanceof Error) throw reply;
      if (typeof reply === 'number') return yesOrNo(reply, request.prompt);
      const whole = typeof reply === 'string' ? reply : JSON.stringify(reply);
      const text = whole.slice(0, request.maxOutputTokens * 4);
      return {
        text,
        promptTokens: estimateTokens(request.prompt),
        outputTokens: Math.ceil(text.length / 4),
        truncated: text.length < whole.length,
      };
    },
  };
}

/** One scripted model in both roles. */
export function scriptedModels(script: Script, { concurrency = 1, name = 'scripted', contextTokens = 8192 } = {}) {
  const model = scriptedModel(script, { name, contextTokens });
  return { large: model, small: model, concurrency, requests: model.requests } satisfies Models & { requests: unknown };
}

function untilAborted<T>(work: T | Promise<T>, signal?: AbortSignal) {
  return new Promise<T>((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', abort));
  });
}
