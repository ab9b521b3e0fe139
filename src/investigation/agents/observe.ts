import { z } from 'zod';
import type { Inquiry, Verdict } from '../../protocol/investigation';
import { type ShownStep, stepsOf, withChain } from '../prompting/chain-excerpt';
import { Consultant } from '../prompting/consultant';
import { JUDGEMENT_TOKENS, NO_REASON, percentField, reasoningField } from '../prompting/reply-fields';
import type { PipelineState, Run, StageResult } from '../run';
import { inquiriesIn } from '../waves';

const replySchema = z.object({ reasoning: reasoningField, score: percentField });

/** An independent judge of each inquiry in the wave. It sees the claim and the code, but nobody's score. */
export async function observe(state: PipelineState, run: Run): Promise<StageResult> {
  const { journal } = run;
  // A hypothesis that only stands in for a missing one claims nothing until a supervisor has worked on it.
  const wave = inquiriesIn(state.wave, state).filter(({ origin, finding }) => finding ?? origin !== 'ranking');
  const outcomes = await Promise.allSettled(
    wave.map(async (inquiry) => {
      const verdict = await verdictOn(inquiry, run).catch((fault: unknown) => {
        if (!run.context.signal?.aborted) journal.failTest(inquiry.id);
        throw fault;
      });
      const hypothesis = { ...inquiry.hypothesis, verdict };
      journal.writeInquiry({ ...inquiry, competence: state.competence.large, hypothesis });
    }),
  );
  const fault: unknown = outcomes.find((outcome) => outcome.status === 'rejected')?.reason;
  return { findings: { inquiries: journal.current.inquiries }, fault, wasIdle: wave.length === 0 };
}

async function verdictOn({ start, hypothesis, finding }: Inquiry, run: Run): Promise<Verdict> {
  const consultant = new Consultant(run, run.models.large, run.budget);
  const steps: ShownStep[] = finding
    ? stepsOf(finding)
    : [{ method: start, focus: hypothesis.suspectLines, isMain: true }];
  const blamed = steps.findIndex(({ isMain }) => isMain);
  const values = { blamed: `step ${blamed + 1}, ${steps[blamed]?.method.name}`, argument: finding?.reasoning ?? '' };
  const { consultation } = await withChain(
    { task: 'observe', values, maxOutputTokens: JUDGEMENT_TOKENS },
    { hypothesis: hypothesis.text, steps },
    consultant,
    run,
  );
  const { reasoning, score } = await consultant.ask(consultation, replySchema);
  return { score: score / 100, reasoning: reasoning.trim() || NO_REASON };
}
