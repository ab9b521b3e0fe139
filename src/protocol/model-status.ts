/** Whether the agents can run. Each `message` is one line that names the cause and the next step. */
export type ModelStatus =
  | { state: 'ready'; url: string; model: string; smallModel: string }
  | { state: 'no-model'; url: string; message: string; /** The model to offer for download. */ pull?: string }
  | { state: 'unreachable' | 'refused'; url: string; message: string };

/** The outcome of a real generation on the configured server. */
export interface Diagnosis {
  ok: boolean;
  url: string;
  version?: string;
  model?: string;
  contextTokens?: number;
  /** The share of the model in GPU memory, from 0 to 1, where the server tells. */
  gpuShare?: number;
  tokensPerSecond?: number;
  /** The model cannot be stopped from thinking. */
  thinks?: boolean;
  givesLogProbabilities?: boolean;
  problem?: string;
}

export interface PullProgress {
  status: string;
  completed?: number;
  total?: number;
}
