import { BudgetExhausted } from '../../model/budget';
import type { Inquiry } from '../../protocol/investigation';
import type { PipelineState, Run, StageResult } from '../run';
import { inquiriesIn, supervisorLimits } from '../waves';
import { Supervisor } from './supervisor';

/** Runs one supervisor for each hypothesis of the wave, side by side. */
export async function investigate(state: PipelineState, run: Run): Promise<StageResult> {
  const { journal, budget } = run;
  const wave = inquiriesIn(state.wave, state);
  const limits = supervisorLimits(state, run);
  journal.announce('investigate', `Testing ${wave.map(({ start }) => start.name).join(', ')}`);
  const outcomes = await Promise.allSettled(
    wave.map((inquiry) => {
      const supervised: Inquiry = { ...inquiry, competence: state.competence.large };
      return new Supervisor(supervised, budget.share(limits), run).investigate();
    }),
  );
  const faults = wave.flatMap(({ id }, place) => {
    const outcome = outcomes[place];
    if (outcome?.status !== 'rejected') return [];
    // A supervisor that has spent its share has not failed, as long as it had concluded something.
    const hasFinding = journal.current.inquiries.some((inquiry) => inquiry.id === id && inquiry.finding);
    if (hasFinding && outcome.reason instanceof BudgetExhausted) return [];
    if (!run.context.signal?.aborted) journal.failTest(id);
    return [outcome.reason as unknown];
  });
  return { findings: { inquiries: journal.current.inquiries }, fault: faults[0] };
}
