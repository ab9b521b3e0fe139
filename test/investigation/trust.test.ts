import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { randomMind } from '../../bench/agents/simulated-model';
import { seededRandom } from '../../bench/ranking/random';
import type { Codebase } from '../../src/codebase/codebase';
import { termsOf } from '../../src/codebase/text/terms';
import { KNOWN_BUGS } from '../../src/investigation/trust/known-bugs';
import { ModelFault } from '../../src/model/fault';
import type { Investigation } from '../../src/protocol/investigation';
import { indexExample } from '../support/codebase';
import { temporaryFolder } from '../support/paths';
import { backing, investigate, type Options, type Replies, reports } from './harness';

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

describe('the known bugs', () => {
  test('cannot be passed by always giving one number, or by counting along', () => {
    for (const number of [1, 2, 3, 4, 5, 6]) {
      for (const step of [0, 1]) {
        const lucky = KNOWN_BUGS.filter(({ culprit }, place) => culprit === ((number + step * place) % 6) + 1);
        expect(lucky.length).toBeLessThanOrEqual(2);
      }
    }
  });

  test('cannot be passed by matching words, or by taking the longest or the shortest method', () => {
    const scoreOf = (merit: (code: string, report: string) => number) =>
      KNOWN_BUGS.filter(({ report, methods, culprit }) =>
        methods.every((code) => merit(code, report) <= merit(methods[culprit - 1]!, report)),
      ).length;
    const sharedWords = (code: string, report: string) =>
      new Set(termsOf(code).filter((term) => termsOf(report).includes(term))).size;
    expect(scoreOf(sharedWords)).toBe(0);
    expect(scoreOf((code) => code.length)).toBeLessThanOrEqual(3);
    expect(scoreOf((code) => -code.length)).toBeLessThanOrEqual(3);
  });

  test('are taken once by each model, as progress and within the usage', async () => {
    const cacheDirectory = temporaryFolder();
    const first = await quickly(right, { cacheDirectory });
    expect(first.updates.flatMap(({ stages }) => stages).map(({ detail }) => detail)).toContain(
      'Scoring scripted on 10 known bugs, once only',
    );
    expect(first.result.usage.calls).toBe(3);
    const second = await quickly(right, { cacheDirectory });
    expect(second.tasks).toEqual(['filter', 'hypothesize']);
    expect(second.result.model).toEqual({ name: 'scripted', competence: 1, trust: 1 });
    expect((await quickly(right, { cacheDirectory, name: 'other' })).tasks).toContain('known-bugs');
  });

  test('are taken again if the remembered score is damaged', async () => {
    const cacheDirectory = temporaryFolder();
    await quickly(right, { cacheDirectory });
    const folder = join(cacheDirectory, 'model-scores');
    writeFileSync(join(folder, readdirSync(folder)[0]!), '{"model": "scripted", "correct": 99}');
    expect((await quickly(right, { cacheDirectory })).tasks).toContain('known-bugs');
  });

  test('are taken again after a fault, which is not held against the model for good', async () => {
    const cacheDirectory = temporaryFolder();
    const failing = { ...right, 'known-bugs': () => new ModelFault('out-of-memory', 'No memory.') };
    const { result } = await quickly(failing, { cacheDirectory });
    expect(result.warnings).toContain('Scoring scripted on the known bugs failed. No memory.');
    expect((await quickly(right, { cacheDirectory })).result.model?.competence).toBe(1);
  });

  test('still count when the score cannot be saved', async () => {
    const { result } = await quickly(right, { cacheDirectory: join(temporaryFolder({ file: '' }), 'file') });
    expect(result.model?.competence).toBe(1);
    expect(result.warnings).toEqual([expect.stringContaining('could not be saved')]);
  });

  test('give way to the stages in a small budget, and say so', async () => {
    const { tasks, result } = await quickly(right, { settings: { effort: 'quick', budget: { calls: 2 } } });
    expect(tasks).toEqual(['filter', 'hypothesize']);
    expect(result.warnings[0]).toContain('The budget has no room for it');
  });
});

describe('trust', () => {
  test('a model that fails the known bugs hardly moves the ranking, however sure it is, but its text shows', async () => {
    const decoy = alone.suspects[6]!;
    const { result } = await investigate(depot, reports.variant, await backing(depot, decoy.name, 0));
    const suspect = result.suspects.find(({ id }) => id === decoy.id)!;
    expect(suspect.hypothesis).toMatchObject({ category: 'high', verdict: { score: 0.9 } });
    expect(suspect.score / decoy.score).toBeLessThan(1.3);
    expect(result.suspects[0]?.id).toBe(alone.suspects[0]?.id);
    expect(result.warnings).toEqual([expect.stringContaining('hardly count')]);
  });

  test('a model that answers at random cannot push the first candidates off the shortlist', async () => {
    const { result } = await quickly(randomMind(['mug'], seededRandom(3)));
    expect(result.shortlist.slice(0, 5)).toEqual(alone.shortlist.slice(0, 5));
  });

  test('a proven model lifts the last candidate over the first', async () => {
    const last = alone.candidates.findLast(({ id }) => depot.method(id)?.outline.branches)!;
    const { result } = await investigate(depot, reports.variant, await backing(depot, last.name));
    expect(result.suspects[0]?.id).toBe(last.id);
    expect(result.shortlist).toContain(alone.candidates[0]?.id);
  });

  test('quotes that are not in the code give no suspect line, and lower it', async () => {
    const answer = { cause: 'x', line: 'return imaginary.call();', rating: 'high', score: 90 };
    const hypothesize: Replies[string] = ({ methods }) =>
      Object.fromEntries(methods.map((_, place) => [place + 1, answer]));
    const { result } = await quickly({ ...right, hypothesize });
    expect(result.inquiries.flatMap(({ hypothesis }) => hypothesis.suspectLines)).toEqual([]);
    expect(result.model?.trust).toBeLessThan(0.5);
  });

  test('text that only repeats the worked example is not shown, and lowers it', async () => {
    const cause = 'Shipment a cell for a line break but not for a comma, so the comma acts as a separator.';
    const answer = { cause, line: '', rating: 'high', score: 90 };
    const hypothesize: Replies[string] = ({ methods }) =>
      Object.fromEntries(methods.map((_, place) => [place + 1, answer]));
    const { result } = await quickly({ ...right, hypothesize });
    expect(result.suspects[0]?.hypothesis?.text).toBe('The model gave no reason of its own.');
    expect(result.model?.trust).toBeLessThan(0.5);
  });

  test('stages that disagree lower it', async () => {
    const { result } = await investigate(depot, reports.variant, {
      ...right,
      observe: () => ({ reasoning: '', score: 5 }),
    });
    expect(result.model?.competence).toBe(1);
    expect(result.model?.trust).toBeLessThan(0.95);
  });
});
