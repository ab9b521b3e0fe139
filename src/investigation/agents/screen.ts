import { throwIfCancelled } from '../../model/fault';
import type { Model } from '../../model/model';
import type { Screening } from '../../protocol/investigation';
import { sumOf } from '../../ranking/collections';
import { leadersOf } from '../../weighing/rank';
import { showMethods } from '../prompting/code-excerpt';
import type { Consultant } from '../prompting/consultant';
import { preambleFor } from '../prompting/preamble';
import {
  consultantFor,
  FOR_MAIN_STAGES,
  noteAuthor,
  type Run,
  runs,
  StageSkipped,
  type StageResult,
  withoutReserve,
} from '../run';
import type { CodeSegment } from '../tools/get-code-segment';
import { SHORTLIST_LENGTH } from '../tools/retrieve-candidates';

export const SCREENED = 10;
/** Each method's prompt is short, so that a machine without a GPU reads them all within a minute or so. */
export const SCREENING_TOKENS = { report: 450, code: 320 };
/** One answer, however sure, is one piece of evidence. */
const LARGEST_LEAN = 2;
/** In log-odds. Answers that lie closer together than this are not stretched into an opinion. */
const LEAST_SPREAD = 1;
const NO_CHANCES = 'The model gives no log-probabilities for a plain yes or no.';

/** Asks of each leading candidate whether the bug is in it, and reads how likely a yes was. */
export async function screen(run: Run): Promise<StageResult> {
  const { journal, budget } = run;
  const [model, competence] = await screeningModel(run);
  const hasSequel = runs('filter', run) || runs('hypothesize', run);
  const share = budget.share(hasSequel ? withoutReserve(budget.remaining, FOR_MAIN_STAGES) : {});
  const preamble = preambleFor(run, SCREENING_TOKENS.report).text;
  const consultant = consultantFor({ ...run, preamble }, model, share);
  if (share.remaining.calls < 2) throw new StageSkipped('The budget has no room for it.');

  const heard: Screening['leans'] = [];
  let fault: unknown;
  const screened = journal.current.candidates.slice(0, Math.min(SCREENED, share.remaining.calls));
  for (const [place, method] of screened.entries()) {
    journal.announce('screen', `${place + 1} of ${screened.length}: ${method.name}`);
    try {
      const lean = await logOddsOf(await run.code.getCodeSegment(method), consultant);
      if (lean !== undefined) heard.push({ id: method.id, lean });
      else if (heard.length === 0) break;
    } catch (error) {
      throwIfCancelled(run.context.signal);
      fault = error;
      break;
    }
  }
  if (heard.length === 0) throw fault ?? new StageSkipped(NO_CHANCES);
  noteAuthor(model, 'screen', competence, run);
  const screening = { leans: leansOf(heard), competence };
  const shortlist = leadersOf({ ...journal.current, screening }, SHORTLIST_LENGTH).map(({ id }) => id);
  journal.write({ screening, shortlist });
  return { fault };
}

/** Some models say yes to everything and some shout, so only the differences count, in units of their spread. */
export function leansOf(logOdds: Screening['leans']): Screening['leans'] {
  const mean = sumOf(logOdds, ({ lean }) => lean) / logOdds.length;
  const variance = sumOf(logOdds, ({ lean }) => (lean - mean) ** 2) / Math.max(1, logOdds.length - 1);
  const spread = Math.sqrt(variance + LEAST_SPREAD ** 2);
  return logOdds.map(({ id, lean }) => ({
    id,
    lean: Math.max(-LARGEST_LEAN, Math.min(LARGEST_LEAN, (lean - mean) / spread)),
  }));
}

/** The log-odds of a yes against a no. */
export async function logOddsOf(segment: CodeSegment, consultant: Consultant): Promise<number | undefined> {
  const code = showMethods([{ heading: segment.label, segment }], SCREENING_TOKENS.code).text;
  const [yes, no] =
    (await consultant.chances({ task: 'screen', values: { code }, maxOutputTokens: 1 }, ['Yes', 'No'])) ?? [];
  return yes && no ? Math.log(yes / no) : undefined;
}

/** The large model knows more, and the small one may be the only one that answers without thinking first. */
async function screeningModel({ models, assessor }: Run): Promise<[model: Model, competence: number]> {
  for (const model of new Set([models.large, models.small])) {
    const competence = await assessor.assess(model, 'screen', 'screen');
    if (competence !== undefined) return [model, competence];
  }
  throw new StageSkipped(NO_CHANCES);
}
