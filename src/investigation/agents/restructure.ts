import { z } from 'zod';
import { preambleFor } from '../prompting/preamble';
import { competenceFor, consultantFor, FOR_MAIN_STAGES, type Run, type StageResult, withoutReserve } from '../run';

const MAX_OUTPUT_TOKENS = 350;
/** The rewrite is the only way for more of a long report to reach the agents, so this stage reads more of it. */
const REPORT_TOKENS = 3_000;

const replySchema = z.object({
  symptom: z.string().max(300),
  expected: z.string().max(200),
  steps: z.string().max(250),
  keyTerms: z.array(z.string().max(40)).max(10),
});

/** Rewrites the report without its noise. */
export async function restructure(run: Run): Promise<StageResult> {
  await competenceFor('restructure', run);
  const budget = run.budget.share(withoutReserve(run.budget.remaining, FOR_MAIN_STAGES));
  const consultant = consultantFor(run, run.models.small, budget);
  const consultation = { task: 'restructure', values: {}, maxOutputTokens: MAX_OUTPUT_TOKENS };
  const room = consultant.room({ ...consultation, preamble: preambleFor(run, 0).text });
  const preamble = preambleFor(run, Math.min(room, REPORT_TOKENS)).text;
  const rewrite = await consultant.ask({ ...consultation, preamble }, replySchema);
  // Without a symptom of its own, the rest is about the worked example too.
  if (!rewrite.symptom.trim()) return { fault: `${run.models.small.name} did not restate the report.` };
  run.journal.write({ rewrite });
  return {};
}
