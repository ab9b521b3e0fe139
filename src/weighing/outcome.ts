import type { Investigation, RunOutcome } from '../protocol/investigation';

/** These two need no model, and would pass for the agents' success. */
const WITHOUT_MODEL: readonly string[] = ['retrieve', 'rank'];

/** How the first run ended. Its `status` says only that it did. */
export function outcomeOf({ status, stages }: Investigation): RunOutcome {
  if (status !== 'finished') return status;
  const asked = stages.filter(({ name }) => !WITHOUT_MODEL.includes(name)).map((stage) => stage.status);
  if (!asked.includes('failed')) return 'finished';
  return asked.includes('done') ? 'partly-failed' : 'failed';
}
