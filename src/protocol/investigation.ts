import type { Attachment, AttachmentRequest } from './attachments';
import type { EvidenceSummary } from './evidence';
import type { ChainStep, Method } from './method';
import type { Skill } from './model-record';
import type { Effort } from './settings';

export const STAGES = [
  'screen',
  'restructure',
  'retrieve',
  'filter',
  'hypothesize',
  'investigate',
  'observe',
  'rank',
] as const;
export type Stage = (typeof STAGES)[number];

/** What the user is told in place of a stage's name. */
export const STAGE_WORDS: Record<Stage, string> = {
  screen: 'Screening the leading candidates',
  restructure: 'Rewriting the report',
  retrieve: 'Finding candidates',
  filter: 'Filtering candidates',
  hypothesize: 'Forming hypotheses',
  investigate: 'Testing hypotheses',
  observe: 'Comparing the findings',
  rank: 'Ranking',
};

export const MODEL_STAGES = ['screen', 'restructure', 'filter', 'hypothesize', 'investigate', 'observe'] as const;
export type ModelStage = (typeof MODEL_STAGES)[number];

/** Below this, a model's word would hardly move the ranking, and it is asked only at the user's wish. */
export const LOW_TRUST = 0.15;

export interface StageRecord {
  name: Stage;
  status: 'pending' | 'running' | 'done' | 'skipped' | 'failed' | 'stopped';
  milliseconds: number;
  /** Why the stage was skipped or fell back, or what it is doing now. */
  detail?: string;
}

export interface Usage {
  calls: number;
  promptTokens: number;
  outputTokens: number;
}

export type Category = 'high' | 'medium' | 'low';

/** What the observer calls a finding beside the others. With `also`, the fix must change it as well as the cause. */
export const ROLES = ['cause', 'also', 'alternative', 'sound'] as const;
export type Role = (typeof ROLES)[number];

export interface Verdict {
  /** Absent from investigations that were saved before findings were compared. */
  role?: Role;
  score: number;
  reasoning: string;
}

/** What is said to be wrong. It has a category and a confidence only if a model rated it. */
export interface Claim {
  text: string;
  category?: Category;
  confidence?: number;
  suspectLines: number[];
  verdict?: Verdict;
}

/** What testing has shown of a claim. With `elsewhere` a fault was found, but in another method. */
export type Standing =
  'untested' | 'running' | 'stopped' | 'failed' | 'confirmed' | 'elsewhere' | 'undecided' | 'refuted';

/** What the agents hold against a suspect. */
export interface Hypothesis extends Claim {
  category: Category;
  confidence: number;
  standing?: Standing;
}

/** A method as the ranking without a model sees it. */
export interface Candidate extends Method {
  /** The estimated chance, from 0 to 1, that this is the method to look at. */
  score: number;
  reasons: string[];
  /** From the report's evidence to this method. */
  chain?: ChainStep[];
  /** The lines of this method that an attachment points at. */
  lines?: number[];
}

export interface Suspect extends Candidate {
  rank: number;
  hypothesis?: Hypothesis;
}

export interface RankedFile {
  rank: number;
  file: string;
}

/** One method that an explorer opened, with everything it opened from there. */
export interface ExploredStep extends ChainStep {
  confidence: number;
  suspectLines: number[];
  /** `chain` lies on the best chain; `ruled-out` was pruned, for the reason in `reasoning`. */
  outcome: 'chain' | 'explored' | 'ruled-out';
  children: ExploredStep[];
}

/** A supervisor's conclusion. */
export interface Finding {
  chain: ChainStep[];
  /** The id of a method on the chain. */
  blamed: string;
  /** Within the blamed method. */
  suspectLines: number[];
  score: number;
  reasoning: string;
}

/** A hypothesis and all that was done to test it. */
export interface Inquiry {
  id: string;
  /**
   * Only `model` is evidence before it is tested, and only `user` is in the user's words. `dig` is the user's wish to
   * dig deeper, and `ranking` stands in where the `hypothesize` stage gave nothing.
   */
  origin: 'model' | 'user' | 'dig' | 'ranking';
  /** Of its test. Absent until one begins. */
  status?: 'running' | 'finished' | 'stopped' | 'failed';
  /** What a test that the user asked for is waiting on, such as the model's quiz. */
  progress?: string;
  /** The warnings of a test that the user asked for. */
  notes?: string[];
  /** The competence of the model that worked on it, from 0 to 1. */
  competence: number;
  /** The candidate that the hypothesis started from. */
  start: Method;
  hypothesis: Claim;
  /** The inquiry whose finding covers this hypothesis, which was therefore not tested by itself. */
  mergedInto?: string;
  tree?: ExploredStep;
  finding?: Finding;
}

/** The report as the `restructure` stage put it. */
export interface Rewrite {
  symptom: string;
  expected: string;
  steps: string;
  keyTerms: string[];
}

/** What the `screen` stage heard. A lean above 0 speaks against a method, in units of the answers' spread. */
export interface Screening {
  leans: { id: string; lean: number }[];
  competence: number;
}

/** Everything known about one report. It is plain JSON, and steering continues from it. */
export interface Investigation {
  id: string;
  /** ISO 8601. */
  createdAt: string;
  title: string;
  report: string;
  attachments?: Attachment[];
  /** The editor's note of what the user attached, met or not, so that it can be asked for again. */
  asked?: { attach: AttachmentRequest[]; isWithoutReport: boolean };
  /** This, `stages` and `warnings` are of the first run. What the user asks for later has a status of its own. */
  status: 'running' | 'finished' | 'stopped';
  /** What cut the first run off, if the user did not. */
  interruption?: string;
  evidence: EvidenceSummary;
  /** `weak` and `none` mean that the list must not be shown as confident. */
  match: 'good' | 'weak' | 'none';
  settings: { top: number; effort: Effort; includeTests: boolean };
  /** Best first: at least 100 where the workspace has as many, and more than `settings.top`. */
  candidates: Candidate[];
  /** Methods outside `candidates` that an agent or the user reached, scored by the same ranker. */
  discovered: Candidate[];
  /** Files in the order of the ranking without a model, for the places that `candidates` do not fill. */
  fileOrder: string[];
  screening?: Screening;
  rewrite?: Rewrite;
  /** The ids that the `filter` stage chose, best first, and the competence of its model. */
  picks?: { methodIds: string[]; competence: number };
  /** The ids that go on to the `hypothesize` stage: the picks fused with the order of `candidates`. */
  shortlist: string[];
  inquiries: Inquiry[];
  requests?: TestRequest[];
  /** Ids of the methods that the user ruled out. */
  ruledOut: string[];
  /** What the agents would need to know from the user, where the report says too little. */
  question?: string;
  /** The place that the user found to be at fault. It closes the investigation. */
  solution?: Method;
  /** The id of the record of the model that answered each kind of question. */
  authors?: Partial<Record<Skill, string>>;
  /**
   * The model of the deepest stage that ran. `competence` follows from its quiz and its record. `trust` is how far its
   * verdicts count: the competence, lowered by disagreement between stages. Both run from 0 to 1.
   */
  model?: { name: string; trust: number; competence: number };
  /** One line on why the agents did not run and how to get them. */
  agentsUnavailable?: string;
  stages: StageRecord[];
  /** Of the first run and all steering since. Each of them keeps to the ceilings by itself. */
  usage: Usage;
  milliseconds: number;
  warnings: string[];
  /** The lines of each place that is shown, by `placeKey`, so that its statements are found again after edits. */
  placeTexts?: Record<string, string[]>;
  /** Derived from the rest by the `rank` stage. */
  suspects: Suspect[];
  files: RankedFile[];
}

export type RunOutcome = Investigation['status'] | 'partly-failed' | 'failed';

export interface Ruling {
  kind: 'rule-out' | 'rule-in';
  methodId: string;
}

/** `id` becomes the inquiry's. */
export type Test = { id?: string } & (
  { kind: 'dig-deeper'; methodId: string } | { kind: 'hypothesis'; text: string; methodId?: string }
);

export type Steering = Ruling | Test;

/** A test that the user asked for, until the agents take it up and it becomes an inquiry. */
export interface TestRequest {
  steering: Test & { id: string };
  status: 'waiting' | 'running' | 'stopped' | 'failed';
  /** Why it failed. */
  cause?: string;
}
