import type { Completion, CompletionRequest } from '../model';
import type { ServerAddress } from './address';
import type { Patience } from './transport';

const LONGEST_TOKEN = 64;
const LOOP_CHARACTERS = 600;
/** Ollama and OpenAI give no more log-probabilities for one token. */
export const MOST_ALTERNATIVES = 20;

/** A model as a server lists it. */
export interface InstalledModel {
  name: string;
  fingerprint: string;
  serverUrl: string;
  /** Served by someone else's machine, although the server lists it. */
  isCloud: boolean;
  family?: string;
  billionsOfParameters?: number;
  /** The longest context that the model, or the server, allows. */
  contextLimit?: number;
  /** A context that the server has allotted already, or that costs it little memory. */
  affordableContext?: number;
  canThink?: boolean;
  /** False where the server says that the model cannot write text. */
  generates?: boolean;
}

/** A reply as it arrived. Not every server counts tokens. */
export type Generated = Pick<Completion, 'text' | 'truncated'> & Partial<Completion> & { thought?: boolean };

export interface Generation extends CompletionRequest {
  model: InstalledModel;
  contextTokens: number;
  patience: Patience;
  /** The model is known to think whatever it is told. */
  thinks: boolean;
}

/** What Culprit needs of Ollama and of OpenAI-compatible servers. */
export interface Server {
  readonly api: 'ollama' | 'openai';
  readonly address: ServerAddress;
  readonly installed: readonly InstalledModel[];
  /** The server has one model and answers with it whatever name it is sent. */
  readonly ignoresModelName: boolean;
  /** The list holds every model that the server can run. A gateway's need not. */
  readonly listsEveryModel: boolean;
  /** Adds what the list of models leaves out, as far as the server tells. */
  describe(model: InstalledModel, signal?: AbortSignal): Promise<InstalledModel>;
  generate(generation: Generation): Promise<Generated>;
  version(signal?: AbortSignal): Promise<string | undefined>;
  /** The share of a loaded model that is in GPU memory. */
  gpuShare(model: InstalledModel, signal?: AbortSignal): Promise<number | undefined>;
}

export function hasCloudName(name: string): boolean {
  return /[:-]cloud(:latest)?$/i.test(name);
}

/**
 * Whether waiting for the rest of a reply is useless. Either the server ignores the output limit, or free text has
 * fallen into a loop, which small models never leave. Under a schema the grammar ends a loop, and the reply survives.
 */
export function runsAway(text: string, { maxOutputTokens, schema }: CompletionRequest): boolean {
  if (text.length > maxOutputTokens * LONGEST_TOKEN) return true;
  if (schema || text.length < LOOP_CHARACTERS) return false;
  const tail = text.slice(-LOOP_CHARACTERS);
  // Only in a loop do the last three quarters of a text also stand earlier in it.
  return tail.indexOf(tail.slice(LOOP_CHARACTERS / 4)) < LOOP_CHARACTERS / 4;
}
