import { BudgetExhausted } from '../../model/budget';
import { throwIfCancelled } from '../../model/fault';
import { messageOf } from '../../protocol/errors';
import { judgeStep } from '../agents/explorer';
import { click2cause, type Walk, type WalkResult } from '../exploring/click2cause';
import type { Consultant } from '../prompting/consultant';
import type { Run } from '../run';
import type { OfferedLead } from './find-leads';

export type Exploration = Omit<Walk<OfferedLead>, 'leadsOf' | 'judge'> & { hypothesis: string };

/** Walks the real graph with a model as the judge. When the budget ends or the model fails, the best so far stands. */
export function exploreCallChain(
  { hypothesis, ...walk }: Exploration,
  consultant: Consultant,
  run: Run,
): Promise<WalkResult> {
  return click2cause({
    ...walk,
    leadsOf: (method) => run.leads.leadsOf(method),
    judge: (scratchpad, leads) =>
      judgeStep({ hypothesis, scratchpad, leads }, consultant, run).catch((error: unknown) => {
        throwIfCancelled(run.context.signal);
        if (!(error instanceof BudgetExhausted)) {
          run.journal.warnOfFailure('Following the calls', messageOf(error));
        }
        return undefined;
      }),
  });
}
