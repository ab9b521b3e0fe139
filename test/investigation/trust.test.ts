import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { randomMind } from '../../bench/agents/simulated-model';
import { seededRandom } from '../../bench/ranking/random';
import type { Codebase } from '../../src/codebase/codebase';
import { termsOf } from '../../src/codebase/text/terms';
import { recordLines } from '../../src/export/model-record';
import { QUIZ_BUGS } from '../../src/investigation/quiz/bugs';
import { ModelRecords } from '../../src/investigation/trust/records';
import { posteriorScores } from '../../src/weighing/posterior';
import { recordSolution } from '../../src/investigation/trust/solutions';
import { summariesOf } from '../../src/investigation/trust/summaries';
import { ModelFault } from '../../src/model/fault';
import type { Investigation } from '../../src/protocol/investigation';
import { withRanking } from '../../src/weighing/rank';
import { indexExample } from '../support/codebase';
import { temporaryFolder } from '../support/paths';
import {
  answeringEach,
  backing,
  hypothesizing,
  investigate,
  modelsOf,
  named,
  type Options,
  type Replies,
  reports,
  statusesOf,
} from './harness';

let depot: Codebase;
let right: Replies;
let alone: Investigation;

beforeAll(async () => {
  depot = await indexExample();
  right = await backing(depot, 'Codes.stem');
  alone = (await investigate(depot, reports.variant)).result;
});

const quickly = (replies: Replies, options: Options = {}) =>
  investigate(depot, reports.variant, replies, { settings: { effort: 'quick' }, ...options });
const recordIn = async (records: ModelRecords) => (await summariesOf(records))[0]!;

describe('the quiz', () => {
  const scoreOf = (merit: (code: string, report: string, place: number) => number) =>
    QUIZ_BUGS.filter(({ report, methods, culprit }) => {
      const merits = Object.values(methods).map((code, place) => merit(code, report, place));
      return merits[Object.keys(methods).indexOf(culprit)] === Math.max(...merits);
    }).length;

  test('cannot be passed by a place, by matching words, or by length', () => {
    const sharedWords = (code: string, report: string) =>
      new Set(termsOf(code).filter((term) => termsOf(report).includes(term))).size;
    const byPlace = [0, 1, 2, 3, 4].map((wanted) => scoreOf((_code, _report, place) => Number(place === wanted)));
    const scores = [...byPlace, scoreOf(sharedWords), scoreOf((code) => code.length), scoreOf((code) => -code.length)];
    expect(Math.max(...scores)).toBeLessThanOrEqual(QUIZ_BUGS.length / 3);
  });

  test('is taken once by each model, with progress, outside the budget', async () => {
    const folder = temporaryFolder();
    const settings = { effort: 'quick', budget: { calls: 2 } } as const;
    const first = await quickly(right, { records: new ModelRecords(folder), settings });
    expect(first.updates.flatMap(({ stages }) => stages).map(({ detail }) => detail)).toContain(
      'Scoring scripted at forming hypotheses, once only: 7 of 12 known bugs',
    );
    expect(first.tasks).toEqual(['filter', 'hypothesize']);
    expect(first.result.usage.calls).toBe(2);
    const second = await quickly(right, { records: new ModelRecords(folder) });
    expect(second.quiz).toEqual([]);
    expect(second.result.model?.competence).toBeCloseTo(first.result.model!.competence);
    expect((await quickly(right, { records: new ModelRecords(folder), name: 'other' })).quiz).toHaveLength(
      first.quiz.length,
    );
  });

  test('is taken once when several runs start together', async () => {
    const folder = temporaryFolder();
    const runs = await Promise.all([1, 2, 3].map(() => quickly(right, { records: new ModelRecords(folder) })));
    const prompts = runs.flatMap(({ quiz }) => quiz.map(({ prompt }) => prompt));
    expect(prompts).toHaveLength(new Set(prompts).size);
    for (const { names, result } of runs) {
      expect(result.model?.competence).toBeGreaterThan(0.65);
      expect(names[0]).toBe('Codes.stem');
    }
  });

  test('goes on after a fault, a stop or a damaged line, which are not held against the model', async () => {
    const folder = temporaryFolder();
    const failing = { filter: () => new ModelFault('out-of-memory', 'No memory.') };
    const stop = new AbortController();
    const hypothesize = () => (stop.abort(), new Promise<string>(() => {}));
    const cut = await quickly(right, {
      records: new ModelRecords(folder),
      quiz: { ...failing, hypothesize },
      signal: stop.signal,
    });
    expect(cut.result).toMatchObject({ status: 'stopped', warnings: ['Filtering candidates failed. No memory.'] });
    expect(readdirSync(folder)).toHaveLength(1);
    appendFileSync(join(folder, readdirSync(folder)[0]!), '\n{"type": "answer", "skill": "fil');
    const { quiz, result } = await quickly(right, { records: new ModelRecords(folder) });
    expect(new Set(quiz.map(({ task }) => task))).toEqual(new Set(['filter', 'hypothesize']));
    expect(result.model?.competence).toBeGreaterThan(0.65);
  });

  test('still counts when the record cannot be saved', async () => {
    const { result } = await quickly(right, { records: new ModelRecords(join(temporaryFolder({ file: '' }), 'file')) });
    expect(result.model?.competence).toBeGreaterThan(0.65);
    expect(result.warnings).toEqual([expect.stringContaining('could not be saved')]);
  });

  test('separates a model that solves only the easier bugs from one that solves them all', async () => {
    const competenceWith = async (grades: string[]) => {
      const hypothesize: Replies[string] = (shown) => {
        const { grade, culprit } = QUIZ_BUGS.find(({ report }) => report.startsWith(shown.title))!;
        const backed = grades.includes(grade) ? culprit : shown.methods.find(({ label }) => label !== culprit)!.label;
        return hypothesizing(({ label }) => ({
          cause: '',
          line: '',
          rating: label === backed ? 'high' : 'low',
          score: 0,
        }))(shown);
      };
      const records = new ModelRecords();
      await quickly(right, { records, quiz: { hypothesize } });
      return (await recordIn(records)).competence.hypothesize!;
    };
    expect(await competenceWith(['easy'])).toBeLessThan(0.15);
    expect(await competenceWith(['easy', 'medium'])).toBeLessThan(0.35);
    expect(await competenceWith(['easy', 'medium', 'hard'])).toBeGreaterThan(0.65);
  });
});

describe('a weak model', () => {
  const rambling = () => 'As an AI, I';

  test('screens, and is asked nothing else', async () => {
    const second = alone.suspects.find(({ name }) => name === 'Catalog.find')!;
    const quiz = { filter: rambling, hypothesize: rambling };
    const run = await investigate(depot, reports.variant, await backing(depot, second.name), { quiz });
    expect(new Set(run.tasks)).toEqual(new Set(['screen']));
    expect(run.quiz.filter(({ task }) => task !== 'screen').length).toBeLessThanOrEqual(12);
    expect(statusesOf(run.result)).toMatchObject({
      screen: 'done',
      filter: 'skipped',
      hypothesize: 'skipped',
      observe: 'skipped',
    });
    expect(run.result.suspects.find(({ id }) => id === second.id)!.score).toBeGreaterThan(second.score);
    expect(run.result.warnings).toEqual([expect.stringContaining('was not asked for hypotheses')]);
  });

  test('that answers at random leaves the first places alone', async () => {
    const replies = randomMind(['mug'], seededRandom(3));
    const { result } = await quickly(replies, { quiz: replies });
    expect(result.suspects[0]?.id).toBe(alone.suspects[0]?.id);
    expect(result.model?.trust).toBeLessThan(0.2);
  });
});

describe('screening', () => {
  test('asks for one token behind the same report, and reorders the list before the deeper stages', async () => {
    const third = alone.suspects.slice(2).findLast(({ name }) => name !== 'OrderService.placeOrder')!;
    const { requests, updates } = await quickly(await backing(depot, third.name));
    const screened = requests.filter(({ task }) => task === 'screen');
    expect(
      new Set(screened.map(({ prompt, maxOutputTokens }) => prompt.split('<source>\n')[0]! + maxOutputTokens)).size,
    ).toBe(1);
    expect(screened[0]?.maxOutputTokens).toBe(1);
    const first = updates.find(({ screening }) => screening)!;
    expect(first.picks).toBeUndefined();
    expect(first.suspects.findIndex(({ id }) => id === third.id)).toBeLessThan(third.rank - 1);
  });

  test('gains nothing from a yes to everything', async () => {
    const { result } = await quickly(
      { screen: () => 9 },
      { settings: { effort: 'quick', skip: ['filter', 'hypothesize'] } },
    );
    expect(result.screening?.leans.map(({ lean }) => Math.abs(lean) < 1e-9)).toEqual(Array(10).fill(true));
  });

  test('is skipped without log-probabilities, at no cost to the run', async () => {
    const { result, tasks, quiz } = await quickly(right, { quiz: { screen: () => 'Yes' } });
    expect(result.stages[0]).toMatchObject({ status: 'skipped', detail: expect.stringContaining('log-probabilities') });
    expect([tasks, result.warnings]).toEqual([['filter', 'hypothesize'], []]);
    expect(quiz.filter(({ task }) => task === 'screen')).toHaveLength(1);
  });
});

describe('trust', () => {
  test('a proven model lifts the last candidate over the first', async () => {
    const last = alone.candidates.findLast(({ id }) => depot.method(id)?.outline.branches)!;
    const { result } = await investigate(depot, reports.variant, await backing(depot, last.name));
    expect(result.suspects[0]?.id).toBe(last.id);
    expect(result.shortlist).toContain(alone.candidates[0]?.id);
  });

  test('a proven model gains less for a method that the failing run never reached', async () => {
    const { result } = await investigate(depot, reports.variant, right);
    const { id } = result.suspects[0]!;
    const candidates = result.candidates.map((method) => (method.id === id ? { ...method, score: 1e-9 } : method));
    const chanceWith = (places) => {
      const attachments = [{ kind: 'coverage', failingRuns: 1, passingRuns: 0, places }];
      return posteriorScores({ ...result, candidates, attachments }, 1).find((method) => method.id === id)!.score;
    };
    expect(chanceWith([{ id, lines: [] }])).toBeGreaterThan(0.3);
    expect(chanceWith([])).toBeLessThan(0.05);
  });

  test('no model displaces a leader that is likelier than it is to be right', async () => {
    const { result } = await investigate(depot, reports.variant, await backing(depot, alone.suspects[3]!.name));
    const leaderAfter = (chance: number, competence: number) => {
      const candidates = result.candidates.map((method, place) => ({
        ...method,
        score: place === 0 ? chance : Math.min(chance, 1 - chance) / 2 ** place,
      }));
      return withRanking({ ...result, candidates, model: { name: '', competence, trust: 0 } }).suspects[0]?.id;
    };
    const shares = fc.double({ min: 0.02, max: 0.98, noNaN: true });
    const holds = fc.property(
      shares,
      shares,
      (a, b) => a === b || leaderAfter(Math.max(a, b), Math.min(a, b)) === result.candidates[0]?.id,
    );
    fc.assert(holds, { seed: 1, numRuns: 100 });
    expect(leaderAfter(0.35, 0.4)).toBe(alone.suspects[3]!.id);
  });

  test('invented quotes count against the model that made them, in later runs too', async () => {
    const records = new ModelRecords();
    const hypothesize = hypothesizing(() => ({
      cause: 'x',
      line: 'return imaginary.call();',
      rating: 'high',
      score: 90,
    }));
    const [small, large] = [modelsOf(right, { name: 'small' }), modelsOf({ ...right, hypothesize }, { name: 'large' })];
    const run = async () =>
      (await quickly(right, { records, connect: async () => ({ ...large, small: small.small }) })).result;
    const [first, second] = [await run(), await run()];
    expect(first.inquiries.flatMap(({ hypothesis }) => hypothesis.suspectLines)).toEqual([]);
    expect(second.model!.trust).toBeLessThan(first.model!.trust * 0.85);
    expect(second.picks?.competence).toBe(first.picks?.competence);
    expect((await summariesOf(records)).map(({ name, claims }) => [name, claims.invented])).toEqual([
      ['large', 20],
      ['small', 0],
    ]);
  });

  test('text that only repeats the worked example is not shown', async () => {
    const cause = 'Shipment a cell for a line break but not for a comma, so the comma acts as a separator.';
    const { result } = await quickly({
      ...right,
      hypothesize: hypothesizing(() => ({ cause, line: '', rating: 'high', score: 90 })),
    });
    expect(result.suspects[0]?.hypothesis?.text).toBe('The model gave no reason of its own.');
  });

  test('stages that disagree lower it', async () => {
    const observe = answeringEach(() => ({ reasoning: '', role: 'sound', score: 5 }));
    const { model } = (await investigate(depot, reports.variant, { ...right, observe })).result;
    expect(model!.trust / model!.competence).toBeLessThan(0.95);
  });
});

describe('This was it', () => {
  async function afterTen(backed: string) {
    const records = new ModelRecords(temporaryFolder());
    const { result } = await investigate(depot, reports.variant, await backing(depot, backed), { records });
    const before = await recordIn(records);
    const solved = Array.from({ length: 10 }, (_, id) => ({
      ...result,
      id: `${id}`,
      report: `${result.report} ${id}`,
      solution: named(depot, 'Codes.stem'),
    }));
    // Neither a second click nor a second run of the same report counts again.
    solved.push({ ...solved[1]!, id: 'rerun' });
    for (const investigation of [...solved, solved[0]!]) await recordSolution(investigation, records);
    return { records, before, after: await recordIn(records), solved };
  }

  test('raises the trust in a model that was right', async () => {
    const { before, after } = await afterTen('Codes.stem');
    expect(after.competence.observe! - before.competence.observe!).toBeGreaterThan(0.15);
    expect(recordLines(after)[1]).toBe('Right in 10 of 10 solved bugs.');
  });

  test('ends the trust in one that was always wrong, until it is taken back or reset', async () => {
    const { records, before, after, solved } = await afterTen('PriceCalculator.total');
    expect(after.solved).toEqual({ all: 10, right: 0 });
    expect(Math.max(after.competence.hypothesize!, after.competence.observe!)).toBeLessThan(0.1);
    expect((await investigate(depot, reports.variant, right, { records })).tasks).not.toContain('hypothesize');

    for (const { solution: _, ...reopened } of solved) await recordSolution(reopened, records);
    expect((await recordIn(records)).competence).toEqual(before.competence);
    await records.reset(after.id);
    await recordSolution(solved[0]!, records);
    expect(await summariesOf(records)).toEqual([]);
  });
});
