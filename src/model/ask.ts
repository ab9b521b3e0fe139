import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { type Budget, BudgetExhausted, NO_USAGE } from './budget';
import { type FaultKind, ModelFault, throwIfCancelled } from './fault';
import type { Completion, CompletionRequest, Model } from './model';
import { type Reading, readJsonReply, withoutThinking } from './read-reply';
import { serverSchema } from './server-schema';
import { estimateTokens } from './tokens';

export interface Question {
  model: Model;
  budget: Budget;
  /** The name of the prompt file. */
  task: string;
  prompt: string;
  maxOutputTokens: number;
  temperature?: number;
  signal?: AbortSignal;
}

const DEFAULT_TEMPERATURE = 0.2;
/** What a chat template and its default system message add to a prompt. */
const TEMPLATE_TOKENS = 64;
const CORRECTION_TOKENS = 128;
const FIRST_PAUSE_MILLISECONDS = 250;
const LONGEST_PAUSE_MILLISECONDS = 10_000;

/** How many requests one question may take when the last one ended in this fault. The others are not retried. */
const ATTEMPTS: Partial<Record<FaultKind, number>> = {
  busy: 3,
  'server-error': 3,
  'cut-short': 3,
  unreachable: 2,
  'invalid-reply': 2,
};

/** After these the server may have worked on the prompt without saying how much, so the worst case is charged. */
const UNMETERED: readonly FaultKind[] = ['stalled', 'cut-short'];

/** The most that `estimateTokens(prompt)` may be for a question to fit the model's context, retries included. */
export function promptRoom(model: Model, maxOutputTokens: number): number {
  return model.contextTokens - maxOutputTokens - (model.thinkingTokens ?? 0) - TEMPLATE_TOKENS - CORRECTION_TOKENS;
}

/** A reply that fits `schema`. Throws `ModelFault`, `BudgetExhausted`, or a `CulpritError` of the kind `cancelled`. */
export function ask<T>({ schema, ...question }: Question & { schema: z.ZodType<T> }): Promise<T> {
  return askUntilRead(question, serverSchema(schema), ({ text, truncated }) => {
    const reading = readJsonReply(text, schema);
    return 'problem' in reading && truncated ? { problem: 'it was too long and was cut off' } : reading;
  });
}

/** A reply in free text, without the model's thinking. */
export function askForText(question: Question): Promise<Pick<Completion, 'text' | 'truncated'>> {
  return askUntilRead(question, undefined, ({ text, truncated }) => ({
    value: { text: withoutThinking(text), truncated },
  }));
}

/**
 * The chance that the reply starts with each of `choices`, in any case and spacing, for one output token. A choice that
 * the server did not list gets the chance of the last that it did. Undefined where there are no log-probabilities,
 * where the model must think first, and where it would begin with none of the choices.
 */
export async function askForChances({
  choices,
  ...question
}: Omit<Question, 'maxOutputTokens' | 'temperature'> & { choices: readonly string[] }): Promise<number[] | undefined> {
  if (question.model.thinkingTokens || question.model.hidesChances) return undefined;
  const request = { ...question, maxOutputTokens: 1, temperature: 0, wantsAlternatives: true };
  const alternatives = await askUntilRead(request, undefined, ({ alternatives = [] }) => ({ value: alternatives }));
  const chances = choices.map((choice) =>
    alternatives
      .filter(({ token }) => token.trim().toLowerCase() === choice.toLowerCase())
      .reduce((sum, { logprob }) => sum + Math.exp(logprob), 0),
  );
  if (question.model.thinkingTokens || chances.every((chance) => chance === 0)) return undefined;
  const least = Math.exp(Math.min(...alternatives.map(({ logprob }) => logprob)));
  return chances.map((chance) => chance || least);
}

async function askUntilRead<T>(
  { model, budget, ...question }: Question & Pick<CompletionRequest, 'wantsAlternatives'>,
  schema: CompletionRequest['schema'],
  read: (completion: Completion) => Reading<T>,
): Promise<T> {
  const request = { ...question, schema, temperature: question.temperature ?? DEFAULT_TEMPERATURE };
  let lastFault: ModelFault | undefined;
  for (let attempt = 1; ; attempt++) {
    try {
      const reading = read(await completeWithThinking(budget, model, request));
      if ('value' in reading) return reading.value;
      const problem = reading.problem.slice(0, 160);
      lastFault = new ModelFault('invalid-reply', `${model.name} gave a reply that could not be used (${problem}).`);
      const corrected = `${question.prompt}\n\nYour last reply could not be used: ${problem}. Reply briefly, with the JSON alone.`;
      if (fitsContext(model, corrected, request.maxOutputTokens)) request.prompt = corrected;
    } catch (error) {
      throwIfCancelled(question.signal);
      // When a retry cannot be sent, the fault that called for it says more.
      const unsent = error instanceof BudgetExhausted || (error instanceof ModelFault && error.fault === 'suspended');
      if (unsent || !(error instanceof ModelFault)) throw (unsent && lastFault) || error;
      lastFault = error;
    }
    if (lastFault.retry.futile || attempt >= (ATTEMPTS[lastFault.fault] ?? 1)) throw lastFault;
    await pauseAfter(lastFault, attempt, question.signal);
  }
}

/** A model that turns out to think has spent its answer's tokens on that, so it is asked again with room for both. */
async function completeWithThinking(budget: Budget, model: Model, request: CompletionRequest): Promise<Completion> {
  const { prompt, maxOutputTokens, wantsAlternatives } = request;
  const wanted = model.thinkingTokens ?? 0;
  const limit = Math.min(budget.remaining.outputTokens, model.contextTokens - estimateTokens(prompt) - TEMPLATE_TOKENS);
  const withThinking = Math.max(maxOutputTokens, Math.min(maxOutputTokens + wanted, limit));
  const completion = await completeWithin(budget, model, { ...request, maxOutputTokens: withThinking });
  const wasSurprised = completion.truncated && wanted === 0 && model.thinkingTokens && !wantsAlternatives;
  return wasSurprised ? completeWithThinking(budget, model, request) : completion;
}

async function completeWithin(budget: Budget, model: Model, request: CompletionRequest): Promise<Completion> {
  throwIfCancelled(request.signal);
  const promptTokens = estimateTokens(request.prompt) + TEMPLATE_TOKENS;
  if (!fitsContext(model, request.prompt, request.maxOutputTokens)) {
    const needed = promptTokens + request.maxOutputTokens;
    throw new ModelFault(
      'overflow',
      `The prompt and its reply need about ${needed} tokens, but the context of ${model.name} holds ${model.contextTokens}. Raise the context size.`,
    );
  }
  const worstCase = { calls: 1, promptTokens, outputTokens: request.maxOutputTokens };
  const reservation = budget.reserve(worstCase);
  try {
    const completion = await model.complete({ ...request });
    reservation.settle({ calls: 1, promptTokens: completion.promptTokens, outputTokens: completion.outputTokens });
    return completion;
  } catch (error) {
    const fault = error instanceof ModelFault ? error.fault : undefined;
    if (fault && UNMETERED.includes(fault)) reservation.settle(worstCase);
    else reservation.settle({ ...NO_USAGE, calls: fault === 'suspended' ? 0 : 1 });
    throw error;
  }
}

function fitsContext(model: Model, prompt: string, maxOutputTokens: number): boolean {
  return estimateTokens(prompt) + TEMPLATE_TOKENS + maxOutputTokens <= model.contextTokens;
}

async function pauseAfter(fault: ModelFault, attempt: number, signal: AbortSignal | undefined): Promise<void> {
  if (fault.fault === 'invalid-reply') return;
  const pause = fault.retry.retryAfterMilliseconds ?? FIRST_PAUSE_MILLISECONDS * 3 ** (attempt - 1);
  if (pause > LONGEST_PAUSE_MILLISECONDS) throw fault;
  await sleep(pause, undefined, { signal }).catch(() => throwIfCancelled(signal));
}
