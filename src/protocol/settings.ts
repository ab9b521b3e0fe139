import type { ModelStage } from './investigation';

export type Effort = 'quick' | 'thorough';

export interface BudgetLimits {
  calls: number;
  promptTokens: number;
  outputTokens: number;
}

export const DEFAULT_BUDGETS: Record<Effort, BudgetLimits> = {
  quick: { calls: 16, promptTokens: 32_000, outputTokens: 2_000 },
  thorough: { calls: 70, promptTokens: 160_000, outputTokens: 10_000 },
};

export const RECOMMENDED_MODEL = 'qwen3.5:9b';

/** The editor's `http.*` settings. What is left out comes from the environment. */
export interface NetworkSettings {
  proxy?: string;
  proxyAuthorization?: string;
  noProxy?: string[];
  strictSsl?: boolean;
  systemCertificates?: boolean;
}

/** What is left out takes its default. */
export interface ModelSettings {
  api?: 'ollama' | 'openai';
  /** Defaults to `OLLAMA_HOST`, then to Ollama's address on this machine. */
  host?: string;
  /** Defaults to `CULPRIT_API_TOKEN`. Never saved with an investigation. */
  token?: string;
  /** Defaults to the best installed model. */
  model?: string;
  /** Restructures and filters. */
  smallModel?: string;
  contextTokens?: number;
  /** How many requests the server is sent at a time. */
  concurrency?: number;
  allowCloudModels?: boolean;
  network?: NetworkSettings;
  /** The id of one of the editor's chat models, which then stands in for the server. */
  editorModel?: string;
}

export interface LocateSettings {
  /** Absent for a ranking with no model. */
  models?: ModelSettings;
  effort?: Effort;
  /** Overrides the ceilings of the effort. */
  budget?: Partial<BudgetLimits>;
  skip?: ModelStage[];
  includeTests?: boolean;
  /** How many suspects, and how many files, are listed. Defaults to 10. */
  top?: number;
}
