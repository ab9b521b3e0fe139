import { beforeAll, describe, expect, test } from 'vitest';
import type { Codebase } from '../../src/codebase/codebase';
import { investigationToMarkdown } from '../../src/export/markdown';
import { ownHypotheses } from '../../src/export/standing';
import { investigationToText } from '../../src/export/text';
import { steer } from '../../src/investigation/steer';
import { ModelRecords } from '../../src/investigation/trust/records';
import { ModelFault } from '../../src/model/fault';
import { CulpritError } from '../../src/protocol/errors';
import type { Investigation, Steering } from '../../src/protocol/investigation';
import { indexExample } from '../support/codebase';
import {
  backing,
  investigate,
  modelsOf,
  named,
  namesOf,
  type Options,
  prompts,
  recordsFor,
  type Replies,
  reports,
  supposing,
} from './harness';

let depot: Codebase;
let right: Replies;
let alone: Investigation;

beforeAll(async () => {
  depot = await indexExample();
  right = await backing(depot, 'DiscountPolicy.Band.covers');
  alone = (await investigate(depot, reports.discount)).result;
});

/** Steers a copy that has been through JSON, as a saved investigation has. */
async function steered(from: Investigation, steering: Steering, replies?: Replies, options: Options = {}) {
  const models = replies && modelsOf(replies, options);
  const investigation = JSON.parse(JSON.stringify(from));
  const connect = models && (async () => models);
  const result = await steer({
    investigation,
    steering,
    codebase: depot,
    prompts,
    settings: {},
    connect,
    records: recordsFor(options),
    ...options,
  });
  expect(investigation).toEqual(from);
  return { result, requests: models?.requests ?? [] };
}

const idOf = (name: string) => named(depot, name).id;

test('a quiz that digging must wait for is told as its progress, until it is over', async () => {
  const told: (string | undefined)[] = [];
  const onUpdate = ({ inquiries }: Investigation) => told.push(inquiries.at(-1)?.progress);
  const digging = { kind: 'dig-deeper', methodId: alone.suspects[0]!.id } as const;
  const { result } = await steered(alone, digging, right, { records: new ModelRecords(), onUpdate });
  expect(told).toContainEqual(expect.stringContaining('once only'));
  expect(result.inquiries.at(-1)).not.toHaveProperty('progress');
});

describe('ruling out', () => {
  test('needs no model, keeps the list full, and can be taken back', async () => {
    const methodId = alone.suspects[0]!.id;
    const { result } = await steered(alone, { kind: 'rule-out', methodId });
    expect(result.suspects.map(({ id }) => id)).toEqual(alone.candidates.slice(1, 11).map(({ id }) => id));
    expect(result.suspects[0]!.score).toBeGreaterThan(alone.suspects[1]!.score);
    const twice = (await steered(result, { kind: 'rule-out', methodId })).result;
    expect(twice.ruledOut).toEqual([methodId]);
    expect((await steered(twice, { kind: 'rule-in', methodId })).result.suspects).toEqual(alone.suspects);
  });

  test('a blamed method takes the share of its chain away too', async () => {
    const replies = { ...right, ...supposing({ 'PriceCalculator.total': 55 }) };
    const found = (await investigate(depot, reports.discount, replies)).result;
    const { result } = await steered(found, { kind: 'rule-out', methodId: found.suspects[0]!.id });
    const relativeScore = ({ suspects }: Investigation) => {
      const scoreOf = (name: string) => suspects.find((suspect) => suspect.name === name)?.score ?? 0;
      return scoreOf('DiscountPolicy.percentFor') / scoreOf('PriceCalculator.total');
    };
    expect(namesOf(result)).not.toContain('DiscountPolicy.Band.covers');
    expect(relativeScore(result)).toBeLessThan(relativeScore(found) / 2);
  });

  test('an unknown method is refused', async () => {
    await expect(steered(alone, { kind: 'rule-out', methodId: 'nothing' })).rejects.toMatchObject({ kind: 'input' });
  });
});

describe('digging deeper', () => {
  test('explores from any method, also after a run without a model', async () => {
    const few = { ...alone, candidates: alone.candidates.filter(({ name }) => !name.startsWith('DiscountPolicy')) };
    const { result, requests } = await steered(
      few,
      { kind: 'dig-deeper', methodId: idOf('DiscountPolicy.percentFor') },
      right,
    );
    expect(requests.map(({ task }) => task)).toEqual(['supervise', 'explore', 'supervise', 'observe']);
    expect(requests[0]?.prompt).toMatch(/must be one of: explore\.$/);
    expect(namesOf(result)[0]).toBe('DiscountPolicy.Band.covers');
    const prior = alone.candidates.find(({ name }) => name === 'DiscountPolicy.Band.covers');
    expect(result.discovered).toContainEqual(prior);
    expect(result).toMatchObject({
      status: 'finished',
      usage: { calls: 4 },
      inquiries: [{ origin: 'dig', status: 'finished' }],
    });
    expect(result.stages).toEqual(alone.stages);
  });

  test('goes on after a confirmed finding, and a better model does not lend its trust to an earlier one', async () => {
    const weak = (
      await investigate(depot, reports.discount, await backing(depot, 'PriceCalculator.weight'), { quiz: 0.6 })
    ).result;
    const steering = { kind: 'dig-deeper', methodId: idOf('PriceCalculator.total') } as const;
    const { result, requests } = await steered(weak, steering, right, { name: 'better' });
    expect(namesOf(result)[0]).toBe('DiscountPolicy.Band.covers');
    expect(result.screening).toEqual(weak.screening);
    expect(result.inquiries.filter(({ finding }) => !finding)).toEqual(
      weak.inquiries.filter(({ finding }) => !finding),
    );
    expect(result.usage.calls).toBe(weak.usage.calls + requests.length);
    expect(result.warnings).toEqual(weak.warnings);
  });

  test('a stop keeps what was there', async () => {
    const stop = new AbortController();
    const supervise = () => (stop.abort(), new Promise<string>(() => {}));
    const steering = { kind: 'dig-deeper', methodId: idOf('PriceCalculator.total') } as const;
    const { result } = await steered(alone, steering, { ...right, supervise }, { signal: stop.signal });
    expect(result).toMatchObject({ status: 'finished', stages: alone.stages, inquiries: [{ status: 'stopped' }] });
    expect(namesOf(result)).toEqual(namesOf(alone));
  });

  test('that finishes leaves a stopped run stopped', async () => {
    const steering = { kind: 'dig-deeper', methodId: idOf('PriceCalculator.total') } as const;
    const { result } = await steered({ ...alone, status: 'stopped' }, steering, right);
    expect(result).toMatchObject({ status: 'stopped', inquiries: [{ status: 'finished' }] });
  });

  test('that fails says so itself, and not for the run', async () => {
    const steering = { kind: 'dig-deeper', methodId: idOf('PriceCalculator.total') } as const;
    const supervise = () => new ModelFault('out-of-memory', 'No memory.');
    const { result } = await steered(alone, steering, { ...right, supervise });
    expect(result).toMatchObject({
      status: 'finished',
      warnings: [],
      inquiries: [{ status: 'failed', notes: ['Testing hypotheses failed. No memory.'] }],
    });
  });

  test('a method that is gone is refused', async () => {
    const steering = { kind: 'dig-deeper', methodId: 'Gone.java#Gone.run()' } as const;
    await expect(steered(alone, steering, right)).rejects.toThrow('is not in the workspace now');
  });
});

describe("the user's own hypothesis", () => {
  test('is tested from the method that it names, and observed like the others', async () => {
    const text = 'I think DiscountPolicy.percentFor skips the first band.';
    const { result, requests } = await steered(alone, { kind: 'hypothesis', text }, right);
    expect(result.inquiries).toMatchObject([
      { origin: 'user', start: { name: 'DiscountPolicy.percentFor' }, hypothesis: { text, verdict: { score: 0.9 } } },
    ]);
    for (const { prompt } of requests) expect(prompt).toContain(text);
    expect(namesOf(result)[0]).toBe('DiscountPolicy.Band.covers');
  });

  test('that names no method starts where its own words lead', async () => {
    const { result } = await steered(
      alone,
      { kind: 'hypothesis', text: 'the band does not cover its first count' },
      right,
    );
    expect(result.inquiries[0]?.start.name).toMatch(/^DiscountPolicy/);
  });

  test('gains nothing by being stated', async () => {
    const steering = { kind: 'hypothesis', text: 'It is the lock.', methodId: idOf('TransferService.move') } as const;
    expect(namesOf((await steered(alone, steering, right)).result)).toEqual(namesOf(alone));
  });

  test.each([
    ['refuted', () => ({ reasoning: 'It is sound.', score: 5 })],
    ['untested, the agents failed', () => new ModelFault('out-of-memory', 'No memory.')],
  ])("that is %s is marked so, has no score, and leaves the agents' own alone", async (words, reply) => {
    const found = (await investigate(depot, reports.discount, right)).result;
    const text = 'DiscountPolicy.Band.covers overflows';
    const supervise = () => (words === 'refuted' ? { ...reply(), faultyLines: [], action: 'settle' } : reply());
    const { result } = await steered(found, { kind: 'hypothesis', text }, { ...right, supervise, observe: reply });
    expect(result.suspects).toEqual(found.suspects);
    expect(result.inquiries.at(-1)?.hypothesis).not.toHaveProperty('confidence');
    expect(investigationToMarkdown(result)).toContain(`\nThe user's hypothesis (${words}): ${text}\n`);
    expect(investigationToText(result)).toContain(`\nYour hypothesis (${words}): ${text}\n`);
  });

  test.each([
    ['DiscountPolicy.Band.covers leaves out the bound', 'confirmed'],
    ['DiscountPolicy.percentFor divides by zero', 'not confirmed here, led to DiscountPolicy.Band.covers'],
  ])('%j is %s', async (text, words) => {
    const { result } = await steered(alone, { kind: 'hypothesis', text }, right);
    expect(ownHypotheses(result)).toEqual([{ text, words, notes: [] }]);
    expect(result.suspects.map(({ hypothesis }) => hypothesis?.text)).not.toContain(text);
  });

  test.each([
    ['FooService.barBaz throws', /^This workspace has no method FooService\.barBaz, so the test began at \w/],
    ['DiscountPolicy.percentOf is wrong', /^This workspace has no method DiscountPolicy\.percentOf, so/],
    ['the band is wrong', /^It names no method, so the test began at DiscountPolicy/],
  ])('%j says where its test began', async (text, note) => {
    const { result } = await steered(alone, { kind: 'hypothesis', text }, right);
    expect(result.inquiries[0]?.notes).toEqual([expect.stringMatching(note)]);
  });

  test('must not be empty', async () => {
    await expect(steered(alone, { kind: 'hypothesis', text: ' ' }, right)).rejects.toMatchObject({ kind: 'input' });
  });
});

test.each(['dig-deeper', 'hypothesis'] as const)('%s says that it needs a model, and sends no update', async (kind) => {
  const steering = { kind, text: 'Off by one.', methodId: idOf('PriceCalculator.total') };
  const onUpdate = () => expect.unreachable();
  await expect(steered(alone, steering, undefined, { onUpdate })).rejects.toThrow(/needs a model.*Ollama/);
  const connect = () => Promise.reject(new CulpritError('model', 'Nothing answers.'));
  await expect(steered(alone, steering, undefined, { onUpdate, connect })).rejects.toThrow('Nothing answers.');
});
