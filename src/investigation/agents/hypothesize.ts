import { z } from 'zod';
import { throwIfCancelled } from '../../model/fault';
import type { Category, Hypothesis } from '../../protocol/investigation';
import { plainMethod } from '../../protocol/method';
import { hasAnswer } from '../../protocol/question';
import { CATEGORY_FLOORS } from '../../weighing/conclusion';
import { newInquiry } from '../inquiry';
import { type Exhibit, showMethods } from '../prompting/code-excerpt';
import type { Consultant, Consultation } from '../prompting/consultant';
import { fewestPages } from '../prompting/pages';
import { checkQuotes } from '../prompting/quotes';
import { byNumber, NO_REASON, percentField, quoteField } from '../prompting/reply-fields';
import { competenceFor, consultantFor, type Run, type StageResult } from '../run';
import type { CodeSegment } from '../tools/get-code-segment';

type Shown = Omit<Exhibit, 'heading'>;

const CATEGORY_CEILINGS: Record<Category, number> = { high: 1, medium: 0.69, low: 0.39 };
const OUTPUT_TOKENS_EACH = { least: 90, most: 140 };
/** What one hypothesis takes besides its text: the keys, the quote and the scores. */
const FIXED_OUTPUT_TOKENS = 55;
const CHARACTERS_PER_TOKEN = 4;
const QUESTION_TOKENS = 50;
const LEAST_CODE_TOKENS = 90;
/** So many methods are shown whole, with what surrounds them, as far as the context allows. */
const LEADING_SUSPECTS = 4;
const CODE_TOKENS = { quick: { leading: 1200, other: 260 }, thorough: { leading: 3000, other: 800 } };

/** Writes one hypothesis for each method on the shortlist. They are judged together, so that they compete. */
export async function hypothesize(run: Run): Promise<StageResult> {
  const { journal } = run;
  const competence = await competenceFor('hypothesize', run);
  const consultant = consultantFor(run, run.models.large);
  const { shortlist, candidates, settings, report } = journal.current;
  const { leading, other } = CODE_TOKENS[settings.effort];
  const ranked = shortlist.flatMap((id) => candidates.find((candidate) => candidate.id === id) ?? []);
  const methods = await Promise.all(
    ranked.map(async (method, place): Promise<Shown> => {
      if (place >= LEADING_SUSPECTS) return { segment: await run.code.getCodeSegment(method), most: other };
      return { segment: await run.surroundings.of(method), weight: 4, most: leading };
    }),
  );
  const { pages, outputEach } = plan(methods, consultant);
  const seen = pages.flat().length;
  if (seen < methods.length) {
    journal.warn(`There was room for ${seen} of ${methods.length} hypotheses. Raise the budget or the context.`);
  }

  const retrievalPlace = ({ segment }: Shown): number => candidates.findIndex(({ id }) => id === segment.method.id);
  let question: string | undefined;
  for (const [place, page] of pages.entries()) {
    // In the filter's order, a model that favours the first place would seem to agree with the filter.
    page.sort((a, b) => retrievalPlace(a) - retrievalPlace(b));
    try {
      const reply = await hypothesesOn(page, consultant, outputEach, pages.length - place);
      const { inquiries } = journal.current;
      const added = reply.hypotheses.map(([{ method }, hypothesis], before) =>
        newInquiry(inquiries.length + before, { origin: 'model', competence, start: plainMethod(method), hypothesis }),
      );
      journal.write({ inquiries: [...inquiries, ...added] });
      question ||= reply.question;
    } catch (fault) {
      throwIfCancelled(run.context.signal);
      return { fault };
    }
  }
  const isGuessing = journal.current.inquiries.every(({ hypothesis }) => hypothesis.category !== 'high');
  if (question && isGuessing && !hasAnswer(report)) journal.write({ question });
  return {};
}

/** The fewest pages that hold the methods. If the budget cannot pay for them, the last methods are dropped. */
function plan(methods: Shown[], consultant: Consultant): { pages: Shown[][]; outputEach: number } {
  const { calls, outputTokens } = consultant.budget.remaining;
  for (let count = methods.length; ; count--) {
    const affordable = Math.floor((outputTokens - QUESTION_TOKENS) / count);
    const outputEach = Math.max(OUTPUT_TOKENS_EACH.least, Math.min(OUTPUT_TOKENS_EACH.most, affordable));
    const bare = (page: Shown[]): Consultation => consultationOn(page, 0, outputEach);
    const least = (page: Shown[]): number => page.length * LEAST_CODE_TOKENS;
    const pages = fewestPages(
      methods.slice(0, count),
      (page) => consultant.contextRoom(bare(page)) >= least(page),
      calls,
    );
    const fits =
      affordable >= outputEach && pages.every((page) => consultant.room(bare(page), pages.length) >= least(page));
    if (fits || count <= 1) return { pages, outputEach };
  }
}

function consultationOn(page: Shown[], codeRoom: number, outputEach: number): Consultation {
  const exhibits = page.map((shown, place) => ({ ...shown, heading: `${place + 1}. ${shown.segment.label}` }));
  return {
    task: 'hypothesize',
    values: {
      code: showMethods(exhibits, codeRoom).text,
      count: page.length,
      words: Math.floor(textLength(outputEach) / 8),
    },
    maxOutputTokens: page.length * outputEach + QUESTION_TOKENS,
  };
}

function textLength(outputEach: number): number {
  return (outputEach - FIXED_OUTPUT_TOKENS) * CHARACTERS_PER_TOKEN;
}

/** The question is empty unless the report says too little. */
export async function hypothesesOn(
  page: Shown[],
  consultant: Consultant,
  outputEach = OUTPUT_TOKENS_EACH.most,
  pagesLeft = 1,
): Promise<{ hypotheses: [CodeSegment, Hypothesis][]; question: string }> {
  const answerSchema = z.object({
    cause: z.string().max(textLength(outputEach)),
    line: quoteField,
    rating: z.enum(['high', 'medium', 'low']),
    score: percentField,
  });
  const { answers, question = '' } = await consultant.ask(
    consultationOn(page, consultant.room(consultationOn(page, 0, outputEach), pagesLeft), outputEach),
    z
      .object({
        answers: byNumber(page.length, answerSchema, 1),
        question: z
          .string()
          .max(QUESTION_TOKENS * CHARACTERS_PER_TOKEN)
          .optional(),
      })
      .meta({ required: ['answers', 'question'] }),
  );
  const { model, brief } = consultant;
  const answered = Object.keys(answers).length;
  if (answered < page.length) brief.onWarning(`${model.name} wrote ${answered} of ${page.length} hypotheses.`);
  const hypotheses = page.flatMap(({ segment }, place): [CodeSegment, Hypothesis][] => {
    const answer = answers[place + 1];
    if (!answer) return [];
    const { cause, line, rating: category, score } = answer;
    // Where the word and the number disagree, the word is the more reliable.
    const confidence = Math.min(Math.max(score / 100, CATEGORY_FLOORS[category]), CATEGORY_CEILINGS[category]);
    const suspectLines = checkQuotes([line], [segment], brief)?.lines ?? [];
    return [[segment, { text: cause.trim() || NO_REASON, category, confidence, suspectLines }]];
  });
  return { hypotheses, question: question.trim() };
}
