import type { Suspect, Usage } from './investigation';
import type { BudgetLimits, ModelSettings } from './settings';

export const DEFAULT_REPAIR_BUDGET: BudgetLimits = { calls: 40, promptTokens: 160_000, outputTokens: 20_000 };

export interface RepairRequest {
  report?: string;
  /** Its method and the files on its chain may be edited. */
  suspect?: Suspect;
  /** A file that may be edited, and the lines in it to look at first. */
  target?: { file: string; startLine?: number; endLine?: number };
  /** The user's own command, run as written in a scratch copy of the workspace. */
  check?: { command: string; timeoutSeconds?: number };
  models: ModelSettings;
  budget?: Partial<BudgetLimits>;
}

export interface Specialist {
  role: string;
  task: string;
  prompt: string;
  status: 'waiting' | 'working' | 'done' | 'failed';
  report?: string;
}

export interface CheckRun {
  passed: boolean;
  timedOut: boolean;
  output: string;
}

export interface RepairRound {
  strategy: string;
  /** In working order. */
  team: Specialist[];
  check?: CheckRun;
  verdict?: { accepted: boolean; reasoning: string };
}

/** Both texts are decoded, have no byte order mark, and keep the file's own line ends. */
export interface FileChange {
  file: string;
  before: string;
  after: string;
  /** VS Code's name for the file's encoding, unless that is one of Unicode's. */
  encoding?: string;
}

export interface Repair {
  status: 'running' | 'verified' | 'unverified' | 'failed' | 'stopped';
  analysis?: { problem: string; complexity: string };
  /** What the check command did before any edit. */
  baseline?: CheckRun;
  rounds: RepairRound[];
  /** Empty unless the status is `verified` or `unverified`. */
  changes: FileChange[];
  /** The changes as a unified diff. */
  patch: string;
  /** The facts behind the status. */
  reason?: string;
  usage: Usage;
}
