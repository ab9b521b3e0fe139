import { termsOf } from '../../src/codebase/text/terms';
import { QUIZ_BUGS } from '../../src/investigation/quiz/bugs';
import type { Completion, Model } from '../../src/model/model';
import { estimateTokens } from '../../src/model/tokens';
import { ROLES } from '../../src/protocol/investigation';
import { shuffled } from '../ranking/random';
import type { Guide } from './guide';
import { readPrompt, type Shown } from './read-prompt';

/** A reply for each task, from what its prompt shows. A number is the log-odds of a yes. */
export type Mind = Record<string, (shown: Shown) => object | number>;

const CONTEXT_TOKENS = 8192;
/** As long as the reasoning that the prompts ask for, so that the output tokens are those of a real run. */
const REASONING = 'The value is worked out here from the input that the report gives, and is then used as it is. ';

/** A model that is not one: it reads the real prompts, and answers by rule. Its tokens are the estimate, which errs high. */
export function simulatedModel(mind: Mind): Model {
  return {
    name: 'simulated',
    fingerprint: 'simulated',
    contextTokens: CONTEXT_TOKENS,
    async complete({ task, prompt }) {
      const reply = mind[task]?.(readPrompt(prompt));
      if (typeof reply === 'number') return yesOrNo(reply, prompt);
      const text = JSON.stringify(reply);
      return { text, promptTokens: estimateTokens(prompt), outputTokens: Math.ceil(text.length / 4), truncated: false };
    },
  };
}

export function yesOrNo(logOdds: number, prompt: string): Completion {
  const alternatives = [
    { token: 'Yes', logprob: -Math.log1p(Math.exp(-logOdds)) },
    { token: 'No', logprob: -Math.log1p(Math.exp(logOdds)) },
  ];
  const text = logOdds > 0 ? 'Yes' : 'No';
  return { text, alternatives, promptTokens: estimateTokens(prompt), outputTokens: 1, truncated: false };
}

/** Gets each bug of the quiz right with the chance `skill`, and otherwise backs one of its sound methods. */
export function quizMind(skill: number, random: () => number): (shown: Shown) => Mind | undefined {
  const minds = new Map(
    QUIZ_BUGS.map(({ report, methods, findings, culprit }) => {
      const sound = Object.keys(findings ?? methods).filter((label) => label !== culprit);
      const backed = random() < skill ? culprit : sound[Math.floor(random() * sound.length)]!;
      return [report.split('\n')[0], convincedMind({ guide: new Map([[backed, 0]]), keyTerms: [] })];
    }),
  );
  return ({ title }) => minds.get(title);
}

export function withQuiz(mind: Mind, onQuiz: ReturnType<typeof quizMind>): Mind {
  const tasks = Object.keys(mind);
  return Object.fromEntries(tasks.map((task) => [task, (shown: Shown) => (onQuiz(shown) ?? mind)[task]!(shown)]));
}

export interface Conviction {
  /** Leads to the methods that it holds to be at fault, rightly or not. */
  guide: Guide;
  /** The report's words that stand in those methods. */
  keyTerms: string[];
}

/** Backs the same methods at every stage, with confidence and with real quotes. */
export function convincedMind({ guide, keyTerms }: Conviction): Mind {
  const distanceOf = (label: string): number => guide.get(label) ?? Infinity;
  const nearest = (labels: string[], below = Infinity): number[] =>
    labels
      .map((label, place) => ({ number: place + 1, distance: distanceOf(label) }))
      .filter(({ distance }) => distance < below)
      .sort((a, b) => a.distance - b.distance)
      .map(({ number }) => number);
  const judge = (
    { methods, listed }: Shown,
    from: number,
  ): { faultyLines: string[]; score: number; open: number[] } => {
    const faulty = methods.findLastIndex(({ label }) => distanceOf(label) === 0);
    if (faulty >= 0) return { faultyLines: [quoteFrom(methods.slice(faulty))], score: 95, open: [] };
    const open = nearest(listed, distanceOf(methods.at(from)?.label ?? '')).slice(0, 3);
    return { faultyLines: [], score: open.length > 0 ? 60 : 10, open };
  };

  return {
    screen: ({ methods }) => (distanceOf(methods[0]?.label ?? '') === 0 ? 4 : -4),
    restructure: () => ({ symptom: '?', expected: '', steps: REASONING.repeat(2), keyTerms }),
    filter: ({ listed }) => {
      const faulty = nearest(listed, 1);
      const backed = faulty.length > 0 ? faulty : nearest(listed).slice(0, 3);
      return { reasoning: REASONING.repeat(3), picks: [...new Set([...backed, 1, 2, 3, 4, 5])].slice(0, 10) };
    },
    hypothesize: ({ methods }) => {
      const labels = methods.map(({ label }) => label);
      const onTheWay = nearest(labels).slice(0, 3);
      const answers = byNumber(methods, (method, place) => {
        if (distanceOf(method.label) === 0)
          return { cause: REASONING, line: quoteFrom([method]), rating: 'high', score: 90 };
        const order = onTheWay.indexOf(place + 1);
        if (order >= 0) return { cause: REASONING, line: '', rating: 'medium', score: 55 - 5 * order };
        return { cause: REASONING.slice(0, 50), line: '', rating: 'low', score: 10 };
      });
      return { answers, question: '' };
    },
    supervise: (shown) => {
      const { faultyLines, score, open } = judge(shown, 0);
      const wanted = score > 60 ? 'accept' : open.length > 0 ? 'explore' : 'settle';
      const action = shown.actions.includes(wanted) ? wanted : shown.actions.at(-1);
      return { reasoning: REASONING.repeat(3), faultyLines, score, action, open, query: '', depth: 4 };
    },
    explore: (shown) => ({ reasoning: REASONING.repeat(3), ...judge(shown, -1) }),
    observe: ({ methods }) =>
      byNumber(methods, ({ label }) => ({
        reasoning: REASONING.repeat(3),
        ...(distanceOf(label) === 0 ? { role: 'cause', score: 90 } : { role: 'sound', score: 10 }),
      })),
  };
}

/** Every choice and every score is drawn by lot. Its quotes are real lines, so only the quiz can give it away. */
export function randomMind(reportWords: string[], random: () => number): Mind {
  const below = (limit: number): number => Math.floor(random() * limit);
  const some = <T>(items: T[], most: number): T[] => shuffled(items, random).slice(0, most);
  const numbers = (items: unknown[], most: number): number[] =>
    some(
      items.map((_, place) => place + 1),
      most,
    );
  const step = ({ methods, listed }: Shown): object => ({
    reasoning: REASONING.repeat(3),
    faultyLines: [quoteFrom(some(methods, 1))],
    score: below(101),
    open: numbers(listed, below(4)),
  });
  return {
    screen: () => 8 * random() - 4,
    restructure: () => ({ symptom: '?', expected: '', steps: REASONING.repeat(2), keyTerms: some(reportWords, 10) }),
    filter: ({ listed }) => ({ reasoning: REASONING.repeat(3), picks: numbers(listed, 10) }),
    hypothesize: ({ methods }) => ({
      answers: byNumber(methods, (method) => {
        const rating = some(['high', 'medium', 'low'], 1)[0];
        return { cause: REASONING, line: quoteFrom([method]), rating, score: below(101) };
      }),
      question: '',
    }),
    supervise: (shown) => ({
      ...step(shown),
      action: some(shown.actions, 1)[0],
      query: some(reportWords, 1).join(),
      depth: below(4) + 1,
    }),
    explore: step,
    observe: ({ methods }) =>
      byNumber(methods, () => ({ reasoning: REASONING.repeat(3), role: some([...ROLES], 1)[0], score: below(101) })),
  };
}

export function wordsOf(report: string): string[] {
  return [...new Set(report.match(/[A-Za-z]\w{3,39}/g))];
}

/** What a model that knew the faulty code would pick out of the report. It adds no word of its own. */
export function wordsSharedWith(report: string, code: string): string[] {
  const inCode = new Set(termsOf(code));
  const isShared = (word: string): boolean => inCode.has(termsOf(word)[0] ?? '');
  return wordsOf(report).filter(isShared).slice(0, 10);
}

function byNumber<T>(items: T[], answer: (item: T, place: number) => object): object {
  return Object.fromEntries(items.map((item, place) => [place + 1, answer(item, place)]));
}

/** The last line of the first method that is worth quoting and that none of the others shows. */
function quoteFrom([method, ...others]: Shown['methods']): string {
  const elsewhere = others.flatMap(({ lines }) => lines).join('\n');
  const line = method?.lines.findLast((text) => text.length >= 16 && !elsewhere.includes(text));
  return (line ?? method?.lines[0] ?? '').replace(/ \/\/ <-.*/, '').slice(0, 100);
}
