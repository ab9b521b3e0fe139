import { z } from 'zod';
import { throwIfCancelled } from '../../model/fault';
import type { Category, Hypothesis, Inquiry } from '../../protocol/investigation';
import { plainMethod } from '../../protocol/method';
import { CATEGORY_FLOORS } from '../../weighing/conclusion';
import { newInquiry } from '../inquiry';
import { labelOf, showMethods } from '../prompting/code-excerpt';
import { Consultant, type Consultation } from '../prompting/consultant';
import { fewestPages } from '../prompting/pages';
import { checkQuotes } from '../prompting/quotes';
import { byNumber, NO_REASON, percentField, quoteField } from '../prompting/reply-fields';
import type { PipelineState, Run, StageResult } from '../run';
import type { CodeSegment } from '../tools/get-code-segment';

const CATEGORY_CEILINGS: Record<Category, number> = { high: 1, medium: 0.69, low: 0.39 };
const OUTPUT_TOKENS_EACH = { least: 90, most: 140 };
/** What one hypothesis takes besides its text: the keys, the quote and the scores. */
const FIXED_OUTPUT_TOKENS = 55;
const CHARACTERS_PER_TOKEN = 4;
/** The code shown of each method, on average. Short methods leave their part to long ones. */
const CODE_TOKENS_EACH = { least: 90, quick: 260, thorough: 450 };

/** Writes one hypothesis for each method on the shortlist. They are judged together, so that they compete. */
export async function hypothesize(
  { shortlist, candidates, competence }: PipelineState,
  run: Run,
): Promise<StageResult> {
  const consultant = new Consultant(run, run.models.large, run.budget);
  const ranked = shortlist.flatMap((id) => candidates.find((candidate) => candidate.id === id) ?? []);
  const segments = await Promise.all(ranked.map((method) => run.code.getCodeSegment(method)));
  const { pages, outputEach } = plan(segments, consultant);
  const seen = pages.flat().length;
  if (seen < segments.length) {
    run.journal.warn(`There was room for ${seen} of ${segments.length} hypotheses. Raise the budget or the context.`);
  }

  const retrievalPlace = ({ method }: CodeSegment): number => candidates.findIndex(({ id }) => id === method.id);
  let inquiries: Inquiry[] = [];
  for (const [place, page] of pages.entries()) {
    // In the filter's order, a model that favours the first place would seem to agree with the filter.
    page.sort((a, b) => retrievalPlace(a) - retrievalPlace(b));
    try {
      for (const [segment, hypothesis] of await hypothesesOn(page, outputEach, pages.length - place, consultant, run)) {
        const parts = { competence: competence.large, start: plainMethod(segment.method), hypothesis };
        inquiries = [...inquiries, newInquiry(inquiries.length, { origin: 'model', ...parts })];
      }
    } catch (fault) {
      throwIfCancelled(run.context.signal);
      return { findings: { inquiries }, fault };
    }
    if (place < pages.length - 1) run.journal.write({ inquiries });
  }
  return { findings: { inquiries } };
}

/** The fewest pages that hold the methods. If the budget cannot pay for them, the last methods are dropped. */
function plan(segments: CodeSegment[], consultant: Consultant): { pages: CodeSegment[][]; outputEach: number } {
  const { calls, outputTokens } = consultant.budget.remaining;
  for (let count = segments.length; ; count--) {
    const affordable = Math.floor(outputTokens / count);
    const outputEach = Math.max(OUTPUT_TOKENS_EACH.least, Math.min(OUTPUT_TOKENS_EACH.most, affordable));
    const bare = (page: CodeSegment[]): Consultation => consultationOn(page, 0, outputEach);
    const least = (page: CodeSegment[]): number => page.length * CODE_TOKENS_EACH.least;
    const pages = fewestPages(
      segments.slice(0, count),
      (page) => consultant.contextRoom(bare(page)) >= least(page),
      calls,
    );
    const fits =
      affordable >= outputEach && pages.every((page) => consultant.room(bare(page), pages.length) >= least(page));
    if (fits || count <= 1) return { pages, outputEach };
  }
}

function consultationOn(page: CodeSegment[], codeRoom: number, outputEach: number): Consultation {
  const exhibits = page.map((segment, place) => ({ heading: `${place + 1}. ${labelOf(segment.method)}`, segment }));
  return {
    task: 'hypothesize',
    values: {
      code: showMethods(exhibits, codeRoom),
      count: page.length,
      words: Math.floor(textLength(outputEach) / 8),
    },
    maxOutputTokens: page.length * outputEach,
  };
}

function textLength(outputEach: number): number {
  return (outputEach - FIXED_OUTPUT_TOKENS) * CHARACTERS_PER_TOKEN;
}

async function hypothesesOn(
  page: CodeSegment[],
  outputEach: number,
  pagesLeft: number,
  consultant: Consultant,
  run: Run,
): Promise<[CodeSegment, Hypothesis][]> {
  const wanted = page.length * CODE_TOKENS_EACH[run.journal.current.settings.effort];
  const codeRoom = Math.min(wanted, consultant.room(consultationOn(page, 0, outputEach), pagesLeft));
  const answerSchema = z.object({
    cause: z.string().max(textLength(outputEach)),
    line: quoteField,
    rating: z.enum(['high', 'medium', 'low']),
    score: percentField,
  });
  const answers = await consultant.ask(
    consultationOn(page, codeRoom, outputEach),
    byNumber(page.length, answerSchema, 1),
  );
  const answered = Object.keys(answers).length;
  if (answered < page.length)
    run.journal.warn(`${run.models.large.name} wrote ${answered} of ${page.length} hypotheses.`);
  return page.flatMap((segment, place): [CodeSegment, Hypothesis][] => {
    const answer = answers[place + 1];
    if (!answer) return [];
    const { cause, line, rating: category, score } = answer;
    // Where the word and the number disagree, the word is the more reliable.
    const confidence = Math.min(Math.max(score / 100, CATEGORY_FLOORS[category]), CATEGORY_CEILINGS[category]);
    const suspectLines = checkQuotes([line], [segment], run.journal)?.lines ?? [];
    return [[segment, { text: cause.trim() || NO_REASON, category, confidence, suspectLines }]];
  });
}
