import { Budget, overrideLimits } from '../model/budget';
import { DEFAULT_BUDGETS } from '../protocol/settings';
import { spectrumOf } from '../ranking/failing-test/spectrum';
import { preambleFor } from './prompting/preamble';
import type { Assignment, Run } from './run';
import { LeadFinder } from './tools/find-leads';
import { CodeReader } from './tools/get-code-segment';
import { Surroundings } from './tools/surroundings';
import { Assessor } from './trust/assessor';

/** The report takes no more than this part of the context, nor than an average call has of the budget. */
const REPORT_SHARE = 1 / 6;
const LEAST_CALLS_AVERAGED = 14;
/** So many of the first candidates are offered as leads, whatever kind of method they are. */
const LEADING_CANDIDATES = 10;
/** The default budget allows a model that cannot stop thinking to do so in this many calls. */
const THINKING_CALLS = { quick: 3, thorough: 16 };

export function prepareRun(assignment: Assignment): Run {
  const { context, models, journal, report, ranking } = assignment;
  const { codebase, settings } = context;
  const budget = new Budget(overrideLimits(DEFAULT_BUDGETS[settings.effort ?? 'thorough'], settings.budget));
  journal.meter(budget);

  const contextTokens = Math.min(models.small.contextTokens, models.large.contextTokens);
  const averageCall = budget.limits.promptTokens / Math.max(budget.limits.calls, LEAST_CALLS_AVERAGED);
  const reportRoom = Math.min(contextTokens * REPORT_SHARE, Math.max(averageCall, 300));
  const preamble = preambleFor(assignment, reportRoom);
  if (preamble.linesLeftOut > 0) {
    journal.warn(
      `The report was shortened for the model by ${preamble.linesLeftOut} lines, to fit its context and budget. The ranking read all of it.`,
    );
  }

  const spectrum = spectrumOf(journal.current.attachments, codebase);
  const code = new CodeReader(codebase, report.text, ranking.evidence, spectrum);
  const places = new Map(journal.current.candidates.map(({ id }, place) => [id, place]));
  const leads = new LeadFinder(
    codebase,
    journal.current.settings.includeTests,
    ({ id, name, outline }) => {
      const place = places.get(id);
      const byRanking = place === undefined ? 0 : 5 + 10 / (place + 1);
      return byRanking + code.relevanceOf(name) / 4 + Math.log1p(outline.branches) - Number(outline.isTrivial);
    },
    ({ id }) => (places.get(id) ?? Infinity) < LEADING_CANDIDATES,
    spectrum,
  );
  const surroundings = new Surroundings(codebase, code, leads, ranking.evidence);
  const assessor = new Assessor(context, journal);
  return { ...assignment, budget, preamble: preamble.text, code, surroundings, leads, assessor };
}

/** Any reply can show that a model thinks. A ceiling that the user has set stays as it is. */
export function allowForThinking({ budget, models, context }: Run): void {
  const { effort = 'thorough', budget: chosen } = context.settings;
  const thinking = Math.max(models.small.thinkingTokens ?? 0, models.large.thinkingTokens ?? 0);
  const outputTokens = chosen?.outputTokens ?? DEFAULT_BUDGETS[effort].outputTokens + thinking * THINKING_CALLS[effort];
  budget.limits = { ...budget.limits, outputTokens };
}
