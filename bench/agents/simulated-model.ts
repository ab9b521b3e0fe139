import { termsOf } from '../../src/codebase/text/terms';
import { KNOWN_BUGS } from '../../src/investigation/trust/known-bugs';
import type { Model } from '../../src/model/model';
import { estimateTokens } from '../../src/model/tokens';
import { shuffled } from '../ranking/random';
import type { Guide } from './guide';
import { readPrompt, type Shown } from './read-prompt';

/** A reply for each task, from what its prompt shows. */
export type Mind = Record<string, (shown: Shown) => object>;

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
      const text = JSON.stringify(mind[task]?.(readPrompt(prompt)));
      return { text, promptTokens: estimateTokens(prompt), outputTokens: Math.ceil(text.length / 4), truncated: false };
    },
  };
}

export interface Conviction {
  /** Leads to the methods that it holds to be at fault, rightly or not. */
  guide: Guide;
  /** The report's words that stand in those methods. */
  keyTerms: string[];
  /** The chance that it gets a known bug right. */
  skill: number;
  random: () => number;
}

/** Backs the same methods at every stage, with confidence and with real quotes. */
export function convincedMind({ guide, keyTerms, skill, random }: Conviction): Mind {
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
    'known-bugs': ({ bugs }) =>
      byNumber(bugs, (report) => {
        const right = KNOWN_BUGS.find((bug) => bug.report === report)?.culprit ?? 1;
        const wrong = ((right + Math.floor(random() * 5)) % 6) + 1;
        return { why: REASONING.slice(0, 70), method: random() < skill ? right : wrong };
      }),
    restructure: () => ({ symptom: '?', expected: '', steps: REASONING.repeat(2), keyTerms }),
    filter: ({ listed }) => {
      const faulty = nearest(listed, 1);
      const backed = faulty.length > 0 ? faulty : nearest(listed).slice(0, 3);
      return { reasoning: REASONING.repeat(3), picks: [...new Set([...backed, 1, 2, 3, 4, 5])].slice(0, 10) };
    },
    hypothesize: ({ methods }) => {
      const labels = methods.map(({ label }) => label);
      const onTheWay = nearest(labels).slice(0, 3);
      return byNumber(methods, (method, place) => {
        if (distanceOf(method.label) === 0)
          return { cause: REASONING, line: quoteFrom([method]), rating: 'high', score: 90 };
        const order = onTheWay.indexOf(place + 1);
        if (order >= 0) return { cause: REASONING, line: '', rating: 'medium', score: 55 - 5 * order };
        return { cause: REASONING.slice(0, 50), line: '', rating: 'low', score: 10 };
      });
    },
    supervise: (shown) => {
      const { faultyLines, score, open } = judge(shown, 0);
      const wanted = score > 60 ? 'accept' : open.length > 0 ? 'explore' : 'settle';
      const action = shown.actions.includes(wanted) ? wanted : shown.actions.at(-1);
      return { reasoning: REASONING.repeat(3), faultyLines, score, action, open, depth: 4 };
    },
    explore: (shown) => ({ reasoning: REASONING.repeat(3), ...judge(shown, -1) }),
    observe: ({ methods, blamed }) => ({
      reasoning: REASONING.repeat(3),
      score: distanceOf(methods[blamed]?.label ?? '') === 0 ? 90 : 10,
    }),
  };
}

/** Every choice and every score is drawn by lot. Its quotes are real lines, so only the known bugs can give it away. */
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
    'known-bugs': ({ bugs }) => byNumber(bugs, () => ({ why: REASONING.slice(0, 70), method: below(6) + 1 })),
    restructure: () => ({ symptom: '?', expected: '', steps: REASONING.repeat(2), keyTerms: some(reportWords, 10) }),
    filter: ({ listed }) => ({ reasoning: REASONING.repeat(3), picks: numbers(listed, 10) }),
    hypothesize: ({ methods }) =>
      byNumber(methods, (method) => {
        const rating = some(['high', 'medium', 'low'], 1)[0];
        return { cause: REASONING, line: quoteFrom([method]), rating, score: below(101) };
      }),
    supervise: (shown) => ({ ...step(shown), action: some(shown.actions, 1)[0], depth: below(4) + 1 }),
    explore: step,
    observe: () => ({ reasoning: REASONING.repeat(3), score: below(101) }),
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
