import { z } from 'zod';
import { type Budget, BudgetExhausted } from '../../model/budget';
import { ModelFault, throwIfCancelled } from '../../model/fault';
import type { Model } from '../../model/model';
import { messageOf } from '../../protocol/errors';
import type { Stage } from '../../protocol/investigation';
import { Consultant } from '../prompting/consultant';
import { fewestPages } from '../prompting/pages';
import { byNumber } from '../prompting/reply-fields';
import { FOR_MAIN_STAGES, type Run, withoutReserve } from '../run';
import { KNOWN_BUGS, type KnownBug } from './known-bugs';
import { recallScore, rememberScore } from './remembered-scores';

/** By the number of right answers. Guessing gets four or more in 7 runs of 100, and six or more in 2 of 1,000. */
const COMPETENCE_BY_SCORE = [0.02, 0.02, 0.02, 0.02, 0.08, 0.2, 0.4, 0.6, 0.8, 0.95, 1];
/** For a model that could not be scored. */
const UNPROVEN_COMPETENCE = 0.1;
const OUTPUT_TOKENS_PER_BUG = 50;

const answerSchema = z.object({ why: z.string().max(110), method: z.int().min(1).max(6) });

/** How far a model's verdicts may count. The first run with a model scores it, out of that run's budget. */
export async function competenceOf(model: Model, stage: Stage, run: Run): Promise<number> {
  const { cacheDirectory, signal } = run.context;
  let correct = cacheDirectory === undefined ? undefined : await recallScore(cacheDirectory, model);
  if (correct === undefined) {
    run.journal.announce(stage, `Scoring ${model.name} on ${KNOWN_BUGS.length} known bugs, once only`);
    try {
      correct = await scoreOnKnownBugs(
        model,
        run.budget.share(withoutReserve(run.budget.remaining, FOR_MAIN_STAGES)),
        run,
      );
    } catch (error) {
      throwIfCancelled(signal);
      const cause =
        error instanceof BudgetExhausted ? 'The budget has no room for it; raise it for one run.' : messageOf(error);
      run.journal.warnOfFailure(`Scoring ${model.name} on the known bugs`, cause);
      return error instanceof ModelFault && error.fault === 'invalid-reply' ? competenceFor(0) : UNPROVEN_COMPETENCE;
    }
    if (cacheDirectory !== undefined) {
      await rememberScore(cacheDirectory, model, correct).catch((error: unknown) => {
        run.journal.warn(`The score of ${model.name} could not be saved, so it is scored again: ${messageOf(error)}`);
      });
    }
  }
  return competenceFor(correct);
}

function competenceFor(correct: number): number {
  return COMPETENCE_BY_SCORE[correct] ?? 1;
}

async function scoreOnKnownBugs(model: Model, budget: Budget, run: Run): Promise<number> {
  const consultant = new Consultant(run, model, budget);
  const question = (bugs: KnownBug[]) =>
    ({
      task: 'known-bugs',
      values: { bugs: bugs.map(describeBug).join('\n\n') },
      maxOutputTokens: bugs.length * OUTPUT_TOKENS_PER_BUG,
    }) as const;
  let correct = 0;
  for (const bugs of fewestPages(KNOWN_BUGS, (page) => consultant.contextRoom(question(page)) >= 0)) {
    // One sample decides for good, so it should be the model's best guess.
    const answers = await consultant.ask({ ...question(bugs), temperature: 0 }, byNumber(bugs.length, answerSchema));
    correct += bugs.filter(({ culprit }, place) => answers[place + 1]?.method === culprit).length;
  }
  return correct;
}

function describeBug({ report, methods }: KnownBug, place: number): string {
  return [`Bug ${place + 1}: ${report}`, ...methods.map((code, index) => `${index + 1}. ${code}`)].join('\n');
}
