import { BudgetExhausted } from '../../model/budget';
import { competenceFor, type PipelineState, type Run, type StageResult, StageSkipped } from '../run';
import { inquiriesIn, supervisorLimits } from '../waves';
import { Supervisor } from './supervisor';

/** Runs one supervisor for each hypothesis of the wave, side by side. */
export async function investigate(run: Run, { wave }: PipelineState): Promise<StageResult> {
  const { journal, budget } = run;
  const competence = await testingCompetence('investigate', wave, run);
  const limits = supervisorLimits(wave.length, run);
  const outcomes = await Promise.allSettled(
    inquiriesIn(wave, journal.current).map((inquiry) =>
      new Supervisor({ ...inquiry, competence }, budget.share(limits), run).investigate(),
    ),
  );
  const faults = inquiriesIn(wave, journal.current).flatMap(({ id, finding }, place) => {
    const outcome = outcomes[place];
    // A supervisor that has spent its share has not failed, as long as it had concluded something.
    if (outcome?.status !== 'rejected' || (finding && outcome.reason instanceof BudgetExhausted)) return [];
    if (!run.context.signal?.aborted) journal.markTests([id], 'failed');
    return [outcome.reason as unknown];
  });
  return { fault: faults[0] };
}

/** If the quiz fails or shows the model to be too weak, the tests of the wave have not taken place. */
export function testingCompetence(stage: 'investigate' | 'observe', wave: string[], run: Run): Promise<number> {
  return competenceFor(stage, run).catch((error: unknown) => {
    if (error instanceof StageSkipped) run.journal.skip(['observe'], error.message);
    if (!run.context.signal?.aborted) run.journal.markTests(wave, error instanceof StageSkipped ? undefined : 'failed');
    throw error;
  });
}
