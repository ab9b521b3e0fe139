import type { Budget } from '../model/budget';
import type { Model, Models } from '../model/model';
import { estimateTokens } from '../model/tokens';
import { LOW_TRUST, type ModelStage, type Stage } from '../protocol/investigation';
import type { Skill } from '../protocol/model-record';
import type { BudgetLimits } from '../protocol/settings';
import type { Ranking } from '../ranking/ranker';
import type { Report } from '../report/report';
import type { Context } from './context';
import type { Journal } from './journal';
import { Consultant } from './prompting/consultant';
import { JUDGEMENT_TOKENS } from './prompting/reply-fields';
import type { LeadFinder } from './tools/find-leads';
import type { CodeReader } from './tools/get-code-segment';
import type { Surroundings } from './tools/surroundings';
import type { Assessor } from './trust/assessor';
import { recordIdOf } from './trust/records';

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
  surroundings: Surroundings;
  leads: LeadFinder;
  assessor: Assessor;
}

/** What steers the run. Findings are in the journal alone. */
export interface PipelineState {
  /** The inquiries that wait for their test, most promising first. Absent until the first wave is planned. */
  queue?: string[];
  /** The inquiries that `next` works on side by side. */
  wave: string[];
  next: 'investigate' | 'observe' | 'rank';
  /** The inquiries that have been before the observer. */
  observed: string[];
}

export interface StageResult {
  /** Why part of the work fell back. The journal holds the rest. */
  fault?: unknown;
}

export type Agent = (run: Run, state: PipelineState) => Promise<StageResult>;

/** Ends a stage that has nothing to gain from this model. It is no failure. */
export class StageSkipped extends Error {}

/** What the screening and the rewrite must leave, since the filter and the hypotheses matter more. */
export const FOR_MAIN_STAGES: BudgetLimits = { calls: 2, promptTokens: 10_000, outputTokens: 1_000 };

/** The instructions of one judgement and a fair amount of code, without the report. */
const JUDGEMENT_PROMPT_TOKENS = 2_000;

const SKILL_OF: Record<Exclude<ModelStage, 'screen'>, Skill> = {
  restructure: 'filter',
  filter: 'filter',
  hypothesize: 'hypothesize',
  investigate: 'observe',
  observe: 'observe',
};

/** How far the model of a stage counts in it. A model whose word would count for nothing is not asked unbidden. */
export async function competenceFor(stage: keyof typeof SKILL_OF, run: Run): Promise<number> {
  const skill = SKILL_OF[stage];
  const model = skill === 'filter' ? run.models.small : run.models.large;
  const competence = (await run.assessor.assess(model, skill, stage)) ?? 0;
  if (competence < LOW_TRUST && !run.request) {
    const reason = `${model.name} has not shown that it can do this.`;
    if (skill === 'hypothesize') {
      run.journal.skip(['investigate', 'observe'], reason);
      run.journal.warn(
        `${model.name} was not asked for hypotheses, since its record shows that they would mislead. A larger model can explain the suspects.`,
      );
    }
    throw new StageSkipped(reason);
  }
  noteAuthor(model, skill, competence, run);
  return competence;
}

export function noteAuthor(model: Model, skill: Skill, competence: number, { journal }: Run): void {
  const authors = { ...journal.current.authors, [skill]: recordIdOf(model) };
  journal.write({ authors, model: { name: model.name, competence, trust: competence } });
}

export function consultantFor(run: Run, model: Model, budget = run.budget): Consultant {
  const { context, preamble, report, journal, assessor } = run;
  const brief = {
    prompts: context.prompts,
    signal: context.signal,
    preamble,
    title: report.title,
    onClaim: (exists: boolean): void => assessor.countClaim(model, exists),
    onWarning: (warning: string): void => journal.warn(warning),
  };
  return new Consultant(brief, model, budget);
}

export function runs(stage: Stage, { journal }: Run): boolean {
  return journal.stage(stage).status !== 'skipped';
}

/** The least that must be left for a supervisor or an observer to judge once. */
export function oneJudgement({ preamble }: Run): BudgetLimits {
  return { calls: 1, promptTokens: estimateTokens(preamble) + JUDGEMENT_PROMPT_TOKENS, outputTokens: JUDGEMENT_TOKENS };
}

export function withoutReserve(limits: BudgetLimits, reserve: BudgetLimits): BudgetLimits {
  return mapLimits((resource) => limits[resource] - reserve[resource]);
}

export function mapLimits(amountOf: (resource: keyof BudgetLimits) => number): BudgetLimits {
  const whole = (resource: keyof BudgetLimits): number => Math.max(0, Math.floor(amountOf(resource)));
  return { calls: whole('calls'), promptTokens: whole('promptTokens'), outputTokens: whole('outputTokens') };
}
