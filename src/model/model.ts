export interface Completion {
  text: string;
  promptTokens: number;
  outputTokens: number;
  /** The reply hit `maxOutputTokens`. */
  truncated: boolean;
  /** The likeliest first tokens, if they were asked for and the server tells. */
  alternatives?: { token: string; logprob: number }[];
}

export interface CompletionRequest {
  /** The prompt file that was rendered. Servers never see it. */
  task: string;
  prompt: string;
  /** The JSON Schema that constrains the reply; without one the reply is free text. */
  schema?: Record<string, unknown>;
  maxOutputTokens: number;
  temperature: number;
  wantsAlternatives?: boolean;
  signal?: AbortSignal;
}

/** One model on one server. */
export interface Model {
  readonly name: string;
  /** Changes when the weights behind the name do, where the server tells. */
  readonly fingerprint: string;
  readonly contextTokens: number;
  /** The output tokens that the model needs before it answers. It can rise with any reply. */
  readonly thinkingTokens?: number;
  /** It is known to give no log-probabilities, so no request is spent on finding out. */
  readonly hidesChances?: boolean;
  complete(request: CompletionRequest): Promise<Completion>;
}

export interface Models {
  large: Model;
  small: Model;
  concurrency: number;
}
