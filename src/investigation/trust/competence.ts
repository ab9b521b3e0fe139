import type { ModelRecord, Skill } from '../../protocol/model-record';
import { sumOf } from '../../ranking/collections';
import { QUIZ_BUGS } from '../quiz/bugs';
import type { Grade } from '../quiz/quiz-bug';
import type { Answer, Entry, Outcome } from './records';

// A model's skill is the share of real reports on which it sees the answer. On the rest it guesses.

const SKILL_LEVELS = Array.from({ length: 21 }, (_, step) => step / 20);
/** A model of skill s sees the answer to a quiz bug with the chance s to this power. */
const HARDNESS: Record<Grade, number> = { easy: 0.25, medium: 0.5, hard: 1 };
/** The chance that the quiz flatters a model, whose skill is then anything below what the quiz shows. */
const FLATTERY = 0.35;
/** Even the best model slips, and a user may name only one of several faulty methods. */
const SUREST = 0.97;
/** A place in an order varies a third as much as a yes or a no, so it tells as much as three of them. */
const SCREENING_WEIGHT = 3;
/** How much competence a model loses if nothing that it names exists. */
const LOSS_BY_INVENTION = 0.7;
/** Imagined true claims, so that an early slip costs little. */
const BENEFIT_OF_THE_DOUBT = 10;

/** How far a model's word counts in one kind of question, from 0 to 1: its expected skill, less for invention. */
export function competenceIn(skill: Skill, entries: readonly Entry[]): number {
  const answers = answersIn(skill, entries);
  const outcomes = solutionsIn(entries).flatMap((all) => all.filter((outcome) => outcome.skill === skill));
  const onQuiz = SKILL_LEVELS.map((level) =>
    Math.exp(sumOf(answers, (answer) => logLikelihood(answer, level ** hardnessOf(answer)))),
  );
  const logWeights = SKILL_LEVELS.map((level, step) => {
    const ifFlattered = sumOf(onQuiz.keys(), (shown) => (shown >= step ? onQuiz[shown]! / (shown + 1) : 0));
    const prior = (1 - FLATTERY) * onQuiz[step]! + FLATTERY * ifFlattered;
    return Math.log(prior) + sumOf(outcomes, (outcome) => logLikelihood(outcome, level));
  });
  const highest = Math.max(...logWeights);
  const weights = logWeights.map((logWeight) => Math.exp(logWeight - highest));
  const expected = sumOf(weights.keys(), (step) => weights[step]! * SKILL_LEVELS[step]!) / sumOf(weights, Number);
  const { verified, invented } = claimsIn(entries);
  return expected * (1 - (LOSS_BY_INVENTION * invented) / (verified + invented + BENEFIT_OF_THE_DOUBT));
}

/** The latest answer to each bug that the quiz still has. */
export function answersIn(skill: Skill, entries: readonly Entry[]): Answer[] {
  const answers = entries.filter((entry) => entry.type === 'answer');
  const current = answers.filter((answer) => answer.skill === skill && gradeOf(answer));
  return [...new Map(current.map((answer) => [answer.bug, answer])).values()];
}

/** The outcomes in each investigation that is closed now. A report that was run again counts once. */
export function solutionsIn(entries: readonly Entry[]): Outcome[][] {
  const solutions = entries.filter((entry) => entry.type === 'solution');
  const latest = new Map(solutions.map((entry) => [entry.investigation, entry]));
  const closed = [...latest.values()].filter(({ outcomes }) => outcomes.length > 0);
  return [
    ...new Map(closed.map(({ investigation, report, outcomes }) => [report ?? investigation, outcomes])).values(),
  ];
}

export function claimsIn(entries: readonly Entry[]): ModelRecord['claims'] {
  const claims = entries.filter((entry) => entry.type === 'claims');
  return { verified: sumOf(claims, ({ verified }) => verified), invented: sumOf(claims, ({ invented }) => invented) };
}

/** A small model screens the quiz's bugs no better than real reports, so none of them counts as easier. */
function hardnessOf(answer: Answer): number {
  return answer.skill === 'screen' ? 1 : HARDNESS[gradeOf(answer)!];
}

function gradeOf({ bug }: Answer): Grade | undefined {
  return QUIZ_BUGS.find(({ id }) => id === bug)?.grade;
}

function logLikelihood({ skill, credit, luck }: Outcome, sees: number): number {
  const chance = Math.min(SUREST, Math.max(1 - SUREST, luck + (1 - luck) * sees));
  const weight = skill === 'screen' ? SCREENING_WEIGHT : 1;
  return weight * (credit * Math.log(chance) + (1 - credit) * Math.log(1 - chance));
}
