import type { Budget } from '../model/budget';
import type { Models } from '../model/model';
import type { Investigation } from '../protocol/investigation';
import type { BudgetLimits } from '../protocol/settings';
import type { Ranking } from '../ranking/ranker';
import type { Report } from '../report/report';
import type { Context } from './context';
import type { Journal } from './journal';
import type { CodeReader } from './tools/get-code-segment';
import type { LeadFinder } from './tools/find-leads';

/** What the pipeline is started with. */
export interface Assignment {
  context: Context;
  models: Models;
  journal: Journal;
  report: Report;
  /** The ranking of the report as it was pasted. */
  ranking: Ranking;
  rankWith(extraQuery: string): Promise<Ranking>;
  /** Present when the user steers: this one inquiry is all that is tested. */
  request?: { inquiryId: string; mustExplore: boolean };
}

/** What the agents of one run share. Nothing in it can change the workspace. */
export interface Run extends Assignment {
  budget: Budget;
  /** The opening of every prompt about the report. It never varies, so that a server can reuse its work on it. */
  preamble: string;
  code: CodeReader;
  leads: LeadFinder;
}

/** The part of an investigation that agents write. */
export type Findings = Pick<
  Investigation,
  'candidates' | 'fileOrder' | 'rewrite' | 'picks' | 'shortlist' | 'inquiries'
>;

export interface PipelineState extends Findings {
  competence: { small: number; large: number };
  /** The inquiries that wait for their test, most promising first. Absent until the first wave is planned. */
  queue?: string[];
  /** The inquiries that are being tested side by side. */
  wave: string[];
}

export interface StageResult {
  findings?: Partial<Findings>;
  /** Why part of the work fell back. The findings hold the rest. */
  fault?: unknown;
  /** There was nothing to do this time. */
  wasIdle?: boolean;
}

export type Agent = (state: PipelineState, run: Run) => Promise<StageResult>;

/** What the scoring on the known bugs and the rewrite must leave, since the filter and the hypotheses matter more. */
export const FOR_MAIN_STAGES: BudgetLimits = { calls: 2, promptTokens: 10_000, outputTokens: 1_000 };

export function withoutReserve(limits: BudgetLimits, reserve: BudgetLimits): BudgetLimits {
  return mapLimits((resource) => limits[resource] - reserve[resource]);
}

export function mapLimits(amountOf: (resource: keyof BudgetLimits) => number): BudgetLimits {
  const whole = (resource: keyof BudgetLimits): number => Math.max(0, Math.floor(amountOf(resource)));
  return { calls: whole('calls'), promptTokens: whole('promptTokens'), outputTokens: whole('outputTokens') };
}
