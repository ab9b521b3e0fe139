import type { LimitFunction } from 'p-limit';
import { type FaultKind, ModelFault } from './fault';
import type { Completion, CompletionRequest, Model } from './model';
import { showsThinking } from './read-reply';
import type { InstalledModel, Server } from './servers/server';
import type { Patience } from './servers/transport';
import { alwaysThinks, noteThinking, THINKING_TOKENS } from './thinking';
import { estimateTokens } from './tokens';

const LEAST_DEFAULT_CONTEXT = 8192;
/** No prompt of Culprit's gains from more. */
export const LONGEST_USEFUL_CONTEXT = 32_768;

/** Time to load a model, and then to read the prompt at the pace of a CPU. */
const LOADING_MILLISECONDS = 120_000;
const MILLISECONDS_PER_PROMPT_TOKEN = 100;
const BETWEEN_TOKENS_MILLISECONDS = 60_000;

/** Each of these takes long to find out, so after two in a row the model is not asked again. */
const SLOW_FAULTS: readonly FaultKind[] = ['stalled', 'out-of-memory'];
const MOST_SLOW_FAULTS = 2;
const FAILURES_BEFORE_RETRIES_END = 3;

export interface Connection {
  server: Server;
  /** The user's choice. Without one, each model gets what it can afford. */
  contextTokens?: number;
  /** Shared by the models of one server. */
  queue: LimitFunction;
  /** Replaces the default limits on the server's silence. */
  timeoutMilliseconds?: number;
}

/** A model on a server, for the length of one run. It remembers failures, so that a dead server is given up quickly. */
export class ServedModel implements Model {
  readonly name: string;
  readonly fingerprint: string;
  readonly contextTokens: number;
  private faultsInARow: ModelFault[] = [];

  constructor(
    private readonly model: InstalledModel,
    private readonly connection: Connection,
  ) {
    this.name = model.name;
    this.fingerprint = model.fingerprint;
    const affordable = Math.min(Math.max(model.affordableContext ?? 0, LEAST_DEFAULT_CONTEXT), LONGEST_USEFUL_CONTEXT);
    this.contextTokens = Math.min(connection.contextTokens ?? affordable, model.contextLimit ?? Infinity);
  }

  get thinkingTokens(): number {
    return alwaysThinks(this.model) ? Math.min(THINKING_TOKENS, Math.floor(this.contextTokens / 4)) : 0;
  }

  complete(request: CompletionRequest): Promise<Completion> {
    return this.connection.queue(async () => {
      const slowFaults = this.faultsInARow.filter(({ fault }) => SLOW_FAULTS.includes(fault));
      if (slowFaults.length >= MOST_SLOW_FAULTS) throw new ModelFault('suspended', slowFaults[0]!.message);
      try {
        const completion = await this.generate(request);
        this.faultsInARow = [];
        return completion;
      } catch (error) {
        throw error instanceof ModelFault ? this.remember(error) : error;
      }
    });
  }

  private async generate(request: CompletionRequest): Promise<Completion> {
    const { model, contextTokens } = this;
    const promptTokens = estimateTokens(request.prompt);
    const patience = this.patienceFor(promptTokens);
    const generation = { ...request, model, contextTokens, patience, thinks: alwaysThinks(model) };
    const { thought, ...reply } = await this.connection.server.generate(generation);
    if (thought || showsThinking(reply.text)) noteThinking(model);
    return {
      ...reply,
      promptTokens: reply.promptTokens ?? promptTokens,
      outputTokens: reply.outputTokens ?? Math.min(estimateTokens(reply.text), request.maxOutputTokens),
    };
  }

  private patienceFor(promptTokens: number): Patience {
    const { timeoutMilliseconds } = this.connection;
    if (timeoutMilliseconds) return { first: timeoutMilliseconds, between: timeoutMilliseconds };
    const share = this.faultsInARow.some(({ fault }) => fault === 'stalled') ? 0.25 : 1;
    return {
      first: share * (LOADING_MILLISECONDS + promptTokens * MILLISECONDS_PER_PROMPT_TOKEN),
      between: share * BETWEEN_TOKENS_MILLISECONDS,
    };
  }

  private remember(fault: ModelFault): ModelFault {
    this.faultsInARow.push(fault);
    const futile = this.faultsInARow.length >= FAILURES_BEFORE_RETRIES_END * this.connection.queue.concurrency;
    return new ModelFault(fault.fault, fault.message, { ...fault.retry, futile });
  }
}
