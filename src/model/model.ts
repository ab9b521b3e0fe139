export interface Completion {
  text: string;
  promptTokens: number;
  outputTokens: number;
  /** The reply hit `maxOutputTokens`. */
  truncated: boolean;
}

export interface CompletionRequest {
  /** The prompt file that was rendered. Servers never see it. */
  task: string;
  prompt: string;
  /** The JSON Schema that constrains the reply; without one the reply is free text. */
  schema?: Record<string, unknown>;
  maxOutputTokens: number;
  temperature: number;
  signal?: AbortSignal;
}

/** One model on one server. */
export interface Model {
  readonly name: string;
  /** Changes when the weights behind the name do, where the server tells. */
  readonly fingerprint: string;
  readonly contextTokens: number;
  complete(request: CompletionRequest): Promise<Completion>;
}

export interface Models {
  large: Model;
  small: Model;
  concurrency: number;
}
