import type { Completion, CompletionRequest, Model, Models } from '../../src/model/model';
import { withCachedReplies } from '../ranking/cached-models';
import { wrappedModel } from '../wrapped-model';

/** One call, and how long the server took over it when it was first made. */
export type Exchange = Completion & Pick<CompletionRequest, 'task' | 'prompt'> & { milliseconds: number };

/** Models whose replies are kept in `folder`, and whose every call is added to `exchanges`. */
export function recorded(models: Models, folder: string, exchanges: Exchange[]): Models {
  const timed = around(models, async (model, request): Promise<Exchange> => {
    const startedAt = performance.now();
    const completion = await model.complete(request);
    return { ...completion, task: request.task, prompt: request.prompt, milliseconds: performance.now() - startedAt };
  });
  return around(withCachedReplies(timed, folder), async (model, request) => {
    const exchange = (await model.complete(request)) as Exchange;
    exchanges.push(exchange);
    return exchange;
  });
}

function around(models: Models, complete: (model: Model, request: CompletionRequest) => Promise<Completion>): Models {
  const wrapped = (model: Model): Model => wrappedModel(model, (request) => complete(model, request));
  return { ...models, large: wrapped(models.large), small: wrapped(models.small) };
}

export function transcriptOf(exchanges: Exchange[]): string {
  return exchanges.map(({ task, prompt, text }) => `===== ${task}\n${prompt}\n\n----- reply\n${text}\n`).join('\n');
}
