import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { readPrompt } from '../../bench/agents/read-prompt';
import { randomMind } from '../../bench/agents/simulated-model';
import { seededRandom } from '../../bench/ranking/random';
import type { Codebase } from '../../src/codebase/codebase';
import { estimateTokens } from '../../src/model/tokens';
import type { Usage } from '../../src/protocol/investigation';
import { DEFAULT_BUDGETS } from '../../src/protocol/settings';
import { indexInline } from '../support/codebase';
import { backing, hypothesizing, investigate, modelsOf, type Replies } from './harness';

const range = (count: number) => [...Array(count).keys()];
const nameOf = (number: number) => `reconcileInvoiceLedgerEntryWithSettlementBatch${number % 160}`;
const filler = (line: number) =>
  `    accumulator = transformer.applyStandardTransformation(accumulator, "constant ${line}", ${line});`;

/** Long names, long methods and calls everywhere. */
const SOURCE = `class AbstractLedgerReconciliationCoordinator {\n${range(160)
  .map((number) =>
    [
      `  void ${nameOf(number)}(ReconciliationContext context, SettlementBatchDescriptor descriptor) {`,
      ...range(12).map(filler),
      '    if (invoice.roundedTotal() != ledger.balance()) context.flagMismatch();',
      ...range(12).map(filler),
      ...range(6).map((step) => `    ${nameOf(number + step * 7 + 1)}(context, descriptor);`),
      '  }',
    ].join('\n'),
  )
  .join('\n')}\n}`;

const SHORT_REPORT = 'The invoice total is rounded, so the ledger balance shows a mismatch when we reconcile.';
const LONG_REPORT = [
  SHORT_REPORT,
  ...range(400).map(
    (line) =>
      `Then colleague ${String.fromCharCode(65 + (line % 26), 97 + Math.floor(line / 26))} said that 請求書 was wrong too.`,
  ),
  'java.lang.IllegalStateException: the ledger does not balance',
  'That is all we know.',
].join('\n');

let codebase: Codebase;
let right: Replies;

/** Rates everything high, never settles, and opens all that it is offered. */
const restless = (): Replies => ({
  ...right,
  hypothesize: hypothesizing(() => ({ cause: 'x'.repeat(130), line: '', rating: 'high', score: 80 })),
  supervise: ({ actions }) => {
    const action = actions.includes('explore') ? 'explore' : 'settle';
    return { reasoning: 'word '.repeat(120), faultyLines: [], score: 55, action, open: [1, 2, 3], depth: 4 };
  },
  explore: ({ listed }) => ({
    reasoning: 'word '.repeat(120),
    faultyLines: [],
    score: 60,
    open: range(listed.length).map((n) => n + 1),
  }),
});

beforeAll(async () => {
  codebase = await indexInline({ 'Ledger.java': SOURCE });
  right = await backing(codebase, `AbstractLedgerReconciliationCoordinator.${nameOf(50)}`);
});

function expectWithin(usage: Usage, limits: Usage) {
  for (const resource of ['calls', 'promptTokens', 'outputTokens'] as const) {
    expect(usage[resource]).toBeLessThanOrEqual(limits[resource]);
  }
}

describe('the budget', () => {
  test.each([1, 2])('of quick effort covers 100 candidates and a long report, with %i models', async (count) => {
    const [large, other] = [modelsOf(right), modelsOf(right, { name: 'small' })];
    const connect = async () => (count === 1 ? large : { ...large, small: other.small });
    const { result } = await investigate(codebase, LONG_REPORT, undefined, {
      connect,
      settings: { effort: 'quick' },
    });
    const filtered = [...large.requests, ...other.requests].filter(({ task }) => task === 'filter');
    expect(new Set(filtered.flatMap(({ prompt }) => readPrompt(prompt).listed)).size).toBe(100);
    expect(result.inquiries).toHaveLength(10);
    expectWithin(result.usage, DEFAULT_BUDGETS.quick);
    expect(result.warnings.filter((warning) => /budget/.test(warning))).toEqual([
      expect.stringMatching(/^The report was shortened for the model by \d+ lines/),
    ]);
    for (const kept of [SHORT_REPORT, 'the ledger does not balance', 'That is all we know.', 'lines left out]']) {
      expect(filtered[0]?.prompt).toContain(kept);
    }
  });

  test('holds against a model that never stops, and keeps room for the observer', async () => {
    const { result, tasks } = await investigate(codebase, LONG_REPORT, restless(), { concurrency: 2 });
    expectWithin(result.usage, DEFAULT_BUDGETS.thorough);
    const tested = result.inquiries.filter(({ finding }) => finding);
    expect(tested.length).toBeGreaterThanOrEqual(3);
    expect(tasks.at(-1)).toBe('observe');
    expect(result.warnings.join()).toContain('The budget ended before every hypothesis was tested');
    expect(result.stages.filter(({ status }) => status === 'failed')).toEqual([]);
  });

  test.each([3072, 4096, 32_768])('fits every prompt into a context of %i', async (contextTokens) => {
    const { result, requests } = await investigate(codebase, LONG_REPORT, restless(), { contextTokens });
    expect(result.stages.filter(({ status }) => status === 'failed')).toEqual([]);
    expect(result.warnings.join()).not.toMatch(/following the calls/i);
    for (const { prompt, maxOutputTokens } of requests) {
      expect(estimateTokens(prompt) + maxOutputTokens).toBeLessThan(contextTokens);
    }
  });

  test('says so when the context is too small for anything', async () => {
    const { result, tasks } = await investigate(codebase, SHORT_REPORT, right, { contextTokens: 300 });
    expect(tasks).toEqual([]);
    expect(result.warnings.join()).toContain('Raise the context size');
    expect(result.suspects).toHaveLength(10);
  });

  test('of any size holds, and a stage that it cuts short says so', async () => {
    const budgets = fc.record({ calls: fc.nat(20), promptTokens: fc.nat(40_000), outputTokens: fc.nat(4_000) });
    const holds = fc.asyncProperty(budgets, fc.integer({ min: 1, max: 3 }), async (budget, concurrency) => {
      const replies = randomMind(['ledger'], seededRandom(budget.promptTokens));
      const { result, tasks } = await investigate(codebase, SHORT_REPORT, replies, {
        concurrency,
        settings: { budget },
      });
      expectWithin(result.usage, budget);
      expect(result.usage.calls).toBe(tasks.length);
      if (result.inquiries.length < 10) expect(result.warnings.join()).toMatch(/budget/);
    });
    await fc.assert(holds, { seed: 1, numRuns: 12 });
  });
});

test('a long method is shown by its relevant lines, with the gaps marked', async () => {
  const { requests } = await investigate(codebase, SHORT_REPORT, right, { settings: { effort: 'quick' } });
  const [, method] = requests.at(-1)!.prompt.split('\n### ');
  expect(method).toMatch(
    /ReconciliationContext context.*\n(.*\n)*\/\/ \.\.\. \d+ lines left out\n(.*\n)*.*flagMismatch/,
  );
});

test('more suspects than candidates can be asked for', async () => {
  const { result, requests } = await investigate(codebase, SHORT_REPORT, right, {
    settings: { effort: 'quick', top: 150 },
  });
  expect(new Set(result.suspects.map(({ id }) => id)).size).toBe(150);
  expect(
    requests.filter(({ task }) => task === 'filter').flatMap(({ prompt }) => readPrompt(prompt).listed),
  ).toHaveLength(100);
});
