import { askForText } from '../model/ask';
import { estimateTokens } from '../model/tokens';
import type { Specialist } from '../protocol/repair';
import { type Assignment, brief, shorten } from './briefing';
import { applyEdits, UNCHANGED } from './edits/apply-edits';
import { readSpecialistReply } from './edits/read-edits';
import { describeReports, type Situation, VERDICT_TOKENS } from './leader';
import type { Draft } from './scope';
import { syntaxFaults } from './syntax';
import type { Workshop } from './workshop';

const TEMPERATURES = [0.2, 0.7];
const FINDINGS_TOKENS = 300;
const LEAST_EDIT_TOKENS = 120;
const REPORT_TOKENS = 400;

export interface EditAttempt {
  report: string;
  /** The draft that it was given, unless an edit applied. */
  draft: Draft;
  /** Why no edit applied. Absent too when the model saw nothing to change. */
  problem?: string;
}

/** Has one specialist work on the draft. */
export function work(
  workshop: Workshop,
  situation: Situation,
  specialist: Specialist,
  colleagues: Specialist[],
): Promise<EditAttempt> {
  const { role, task, prompt } = specialist;
  const earlier = describeReports(colleagues);
  const notes = {
    role,
    task,
    prompt,
    colleagues: earlier && `The code above includes the work of your colleagues:\n${earlier}`,
  };
  return edit(workshop, { ...situation, task: 'repair/specialist', notes }, colleagues.length > 0);
}

/** Has the compiler's errors in the draft corrected, and nothing else. */
export function mend(workshop: Workshop, situation: Situation): Promise<EditAttempt> {
  return edit(workshop, { ...situation, isMending: true, task: 'repair/mend', notes: {} });
}

/** An edit that does not apply goes back to the model with the reason. `mayBeDone` says that others have been at it. */
async function edit(
  workshop: Workshop,
  assignment: Omit<Assignment, 'maxOutputTokens'>,
  mayBeDone = false,
): Promise<EditAttempt> {
  let attempt: EditAttempt | undefined;
  for (const temperature of TEMPERATURES) {
    const feedback = attempt ? `Your last reply was not applied. ${attempt.problem}` : '';
    attempt = await attemptEdit(workshop, { ...assignment, notes: { ...assignment.notes, feedback } }, temperature);
    if (mayBeDone && attempt.problem === UNCHANGED) return { ...attempt, problem: undefined };
    if (!attempt.problem) break;
  }
  return attempt!;
}

/** One request for an edit, in the format that suits the state of the code. */
export async function attemptEdit(
  workshop: Workshop,
  assignment: Omit<Assignment, 'maxOutputTokens'>,
  temperature: number,
): Promise<EditAttempt> {
  const { model, budget, signal, scope, prompts } = workshop;
  const { draft, task } = assignment;
  const { file, syntax, focus } = scope.files[0]!;
  const maxOutputTokens = editTokens(workshop, draft);
  const briefWith = (format: string): ReturnType<typeof brief> =>
    brief(workshop, {
      ...assignment,
      maxOutputTokens,
      instructions: { format: prompts.render(`repair/${format}`, { language: syntax.label }) },
    });

  const text = draft.get(file)!;
  const isBroken = syntaxFaults(syntax, text).length > 0;
  const canRewrite = draft.size === 1 && estimateTokens(text) <= maxOutputTokens - FINDINGS_TOKENS;
  let briefing = briefWith(isBroken && canRewrite ? 'edit-file' : 'edit-methods');
  const hidden = briefing.view.partlyShown.get(file);
  if (!syntax.isCode || (isBroken && (hidden || !canRewrite)) || focus.some(({ key }) => hidden?.includes(key))) {
    briefing = briefWith('edit-lines');
  }

  const reply = await askForText({
    model,
    budget,
    signal,
    task,
    prompt: briefing.prompt,
    maxOutputTokens,
    temperature,
  });
  const { edits, report: words } = readSpecialistReply(reply.text, reply.truncated);
  const report = shorten(words.trim(), REPORT_TOKENS);
  if (edits.length === 0 && /\bNO CHANGE\b/.test(words)) return { report, draft };
  const result = applyEdits(draft, edits, { scope, partlyShown: briefing.view.partlyShown });
  if ('draft' in result) return { report, draft: result.draft };
  const tooLong = reply.truncated && edits.length === 0;
  const problem = tooLong
    ? 'It was too long and was cut off. Say less, and write only the code that changes.'
    : result.problem;
  return { report, draft, problem };
}

/** Room to write the code again, within a quarter of the context and without eating the leader's last word. */
function editTokens({ model, budget }: Workshop, draft: Draft): number {
  const wanted = FINDINGS_TOKENS + estimateTokens([...draft.values()].join('\n'));
  const affordable = Math.max(LEAST_EDIT_TOKENS, budget.remaining.outputTokens - VERDICT_TOKENS);
  return Math.floor(Math.min(wanted, model.contextTokens / 4, affordable));
}
