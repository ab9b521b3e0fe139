import { BudgetExhausted } from '../../src/model/budget';
import type { Usage } from '../../src/protocol/investigation';
import { establishFacts } from '../../src/repair/facts';
import type { Situation } from '../../src/repair/leader';
import { openWorkshop, proposeFix, type RepairContext } from '../../src/repair/propose-fix';
import { attemptEdit } from '../../src/repair/specialist';
import { SOURCE_FILE } from './cases';

export interface Attempt {
  /** Absent when the arm proposed nothing. */
  code?: string;
  rounds: number;
  /** Over all rounds. */
  specialists: number;
  firstTeam: number;
  usage: Usage;
}

/** All arms get the same briefing, edit format, validation and budget, so that only their organisation differs. */
export const ARMS = {
  'single prompt': (context: RepairContext) => workAlone(context, 1),
  'retrying agent': (context: RepairContext) => workAlone(context, Infinity),
  'adaptive team': workAsTeam,
};
export type Arm = keyof typeof ARMS;

async function workAsTeam(context: RepairContext): Promise<Attempt> {
  const { changes, rounds, usage } = await proposeFix(context);
  const specialists = rounds.flatMap(({ team }) => team).length;
  return { code: changes[0]?.after, rounds: rounds.length, specialists, firstTeam: rounds[0]?.team.length ?? 0, usage };
}

/** Edits until a draft passes the facts, and like the team builds on one that made progress or only needs mending. */
async function workAlone(context: RepairContext, mostRounds: number): Promise<Attempt> {
  const workshop = await openWorkshop(context);
  const { scope, budget, checker } = workshop;
  let [rounds, feedback] = [0, ''];
  const outcome = (code?: string): Attempt => ({ code, rounds, specialists: 1, firstTeam: 1, usage: budget.usage });
  try {
    const baseline = await checker!.run(scope.original);
    let situation: Situation = { draft: scope.original, checkOutput: baseline.run.passed ? '' : baseline.run.output };
    while (rounds < mostRounds) {
      const assignment = { ...situation, task: '../bench/repair/single-agent', notes: { feedback } };
      const { draft, problem } = await attemptEdit(workshop, assignment, rounds === 0 ? 0.2 : 0.7);
      rounds++;
      const facts = problem ? undefined : await establishFacts(workshop, draft, baseline);
      if (facts && facts.status !== 'failed') return outcome(draft.get(SOURCE_FILE));
      if (facts?.isProgress || facts?.compileErrors?.length) situation = { draft, checkOutput: facts.check?.output };
      feedback = `Your last reply did not fix it. ${problem ?? facts?.summary}`;
    }
  } catch (error) {
    if (!(error instanceof BudgetExhausted)) throw error;
  } finally {
    await checker!.close();
  }
  return outcome();
}
