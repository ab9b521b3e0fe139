import { BudgetExhausted } from '../../model/budget';
import { throwIfCancelled } from '../../model/fault';
import { messageOf } from '../../protocol/errors';
import { findingsThatStand } from '../../weighing/standing-findings';
import { judgeStep } from '../agents/explorer';
import { click2cause, type Judgement, type Scratchpad, type Walk, type WalkResult } from '../exploring/click2cause';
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
    judge: async (scratchpad, leads) =>
      alreadyBlamed(scratchpad, run) ??
      judgeStep({ hypothesis, scratchpad, leads }, consultant, run).catch((error: unknown) => {
        throwIfCancelled(run.context.signal);
        if (!(error instanceof BudgetExhausted)) {
          run.journal.warnOfFailure('Following the calls', messageOf(error));
        }
        return undefined;
      }),
  });
}

/** A walk that comes to a method which another has blamed ends there, unless the user has asked for a new look. */
function alreadyBlamed(scratchpad: Scratchpad, { journal, request }: Run): Judgement<OfferedLead> | undefined {
  const methodId = scratchpad.at(-1)?.method.id;
  const finding = findingsThatStand(journal.current).find(({ finding }) => finding.blamed === methodId)?.finding;
  if (!finding || request) return undefined;
  const { blamed, suspectLines, reasoning, score } = finding;
  const blame = { methodId: blamed, lines: suspectLines };
  return { confidence: score, reasoning, blame, next: [], endsWalk: true };
}
