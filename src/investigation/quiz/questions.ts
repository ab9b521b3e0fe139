import { termsOf } from '../../codebase/text/terms';
import { Budget } from '../../model/budget';
import { ModelFault } from '../../model/fault';
import type { Model } from '../../model/model';
import type { Skill } from '../../protocol/model-record';
import { entryOf, pickFrom } from '../agents/filter';
import { hypothesesOn } from '../agents/hypothesize';
import { compare } from '../agents/observe';
import { logOddsOf } from '../agents/screen';
import type { Context } from '../context';
import { Consultant } from '../prompting/consultant';
import { type CodeSegment, linesOf } from '../tools/get-code-segment';
import { FIRST_PICKS, markLeans, markPicks, markScores } from '../trust/marks';
import type { Answer } from '../trust/records';
import { QUIZ_BUGS } from './bugs';
import type { QuizBug } from './quiz-bug';

type Mark = Pick<Answer, 'credit' | 'luck'>;

/** Each asks through the real stage's own code and prompt, and gives the credit. */
type Asker = (bug: QuizBug, consultant: Consultant) => Promise<number | undefined>;

const METHODS_IN_A_BUG = 5;
/** The filter reads a bug's methods among those of so many other bugs. */
const OTHER_BUGS_LISTED = 3;
const UNLIMITED = { calls: Infinity, promptTokens: Infinity, outputTokens: Infinity };

const LUCK: Record<Skill, number> = {
  screen: 0.5,
  // Matching words is enough to tell a bug's own methods from the others.
  filter: FIRST_PICKS / METHODS_IN_A_BUG,
  hypothesize: 1 / METHODS_IN_A_BUG,
  observe: 1 / 3,
};

const ASKERS: Record<Skill, Asker> = {
  async screen(bug, consultant) {
    const leans = [];
    for (const segment of segmentsOf({ ...bug.methods, ...bug.bystanders }, bug)) {
      const lean = await logOddsOf(segment, consultant);
      if (lean === undefined) return undefined;
      leans.push({ id: segment.label, lean });
    }
    return markLeans(leans, bug.culprit) ?? 0;
  },
  async filter(bug, consultant) {
    const others = QUIZ_BUGS.filter((other) => other !== bug).slice(-OTHER_BUGS_LISTED);
    const segments = [bug, ...others].flatMap((each) => segmentsOf(each.methods, bug));
    const entries = segments.map((segment) => entryOf(segment, true)).sort((a, b) => a.label.localeCompare(b.label));
    return markPicks(await pickFrom(entries, 1, consultant), bug.culprit);
  },
  async hypothesize(bug, consultant) {
    const { hypotheses } = await hypothesesOn(
      segmentsOf(bug.methods, bug).map((segment) => ({ segment })),
      consultant,
    );
    const scored = hypotheses.map(([{ label }, { confidence }]) => ({ id: label, score: confidence }));
    return markScores(scored, bug.culprit);
  },
  async observe(bug, consultant) {
    const rivals = segmentsOf(bug.methods, bug).flatMap((segment) => {
      const argument = bug.findings?.[segment.label];
      return argument ? [{ segment, argument }] : [];
    });
    const verdicts = await compare({ rivals, links: [], ways: [] }, consultant);
    const blamed = rivals.filter((_, place) => ['cause', 'also'].includes(verdicts[place]?.role ?? ''));
    return Number(blamed.length === 1 && blamed[0]?.segment.label === bug.culprit);
  },
};

export function bugsFor(skill: Skill): QuizBug[] {
  if (skill === 'screen') return QUIZ_BUGS.filter(({ bystanders }) => bystanders);
  if (skill === 'observe') return QUIZ_BUGS.filter(({ findings }) => findings);
  return QUIZ_BUGS.filter((_, place) => skill !== 'filter' || place % 2 === 0);
}

/** Asks outside any run's budget. Undefined if there are no log-probabilities to screen by. */
export async function askQuizQuestion(question: {
  skill: Skill;
  bug: QuizBug;
  model: Model;
  context: Pick<Context, 'prompts' | 'signal'>;
  onClaim: (exists: boolean) => void;
}): Promise<Mark | undefined> {
  const { skill, bug, model, onClaim } = question;
  const { prompts, signal } = question.context;
  const preamble = prompts.render('preamble', { report: bug.report });
  const [title = ''] = bug.report.split('\n');
  // One sample decides for good, so it should be the model's best guess.
  const brief = { prompts, signal, preamble, title, temperature: 0, onClaim, onWarning: (): void => {} };
  try {
    const credit = await ASKERS[skill](bug, new Consultant(brief, model, new Budget(UNLIMITED)));
    return credit === undefined ? undefined : { credit, luck: LUCK[skill] };
  } catch (error) {
    if (error instanceof ModelFault && error.fault === 'invalid-reply') return { credit: 0, luck: LUCK[skill] };
    throw error;
  }
}

/** The methods as a run on `about` would read them. */
function segmentsOf(methods: QuizBug['methods'], about: QuizBug): CodeSegment[] {
  const reportTerms = new Set(termsOf(about.report));
  const relevanceOf = (text: string): number => new Set(termsOf(text).filter((term) => reportTerms.has(term))).size;
  return Object.entries(methods).map(([label, source]) => {
    const lines = linesOf(source, 1).map((line) => ({ ...line, relevance: relevanceOf(line.text) }));
    const method = { id: label, name: label, signature: label, file: '', startLine: 1, endLine: lines.length };
    return { method, label, doc: '', lines, bodyStart: 1 };
  });
}
