import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { ask } from '../../src/model/ask';
import { Budget, BudgetExhausted, overrideLimits } from '../../src/model/budget';
import { ModelFault } from '../../src/model/fault';
import { scriptedModel } from '../support/scripted-model';

const limits = { calls: 10, promptTokens: 1000, outputTokens: 100 };

test('a reservation holds its worst case until it is settled', () => {
  const budget = new Budget(limits);
  const reservation = budget.reserve({ calls: 1, promptTokens: 100, outputTokens: 80 });
  expect(() => budget.reserve({ calls: 1, promptTokens: 100, outputTokens: 80 })).toThrow('100 output tokens');
  reservation.settle({ calls: 1, promptTokens: 90, outputTokens: 10 });
  expect(budget.usage).toEqual({ calls: 1, promptTokens: 90, outputTokens: 10 });
  expect(budget.remaining).toEqual({ calls: 9, promptTokens: 910, outputTokens: 90 });
});

test('a share is bound by its own ceilings and by its parent', () => {
  const parent = new Budget(limits);
  const [first, second] = [parent.share({ calls: 1 }), parent.share({ outputTokens: 500 })];
  const call = { calls: 1, promptTokens: 10, outputTokens: 60 };
  first.reserve(call).settle(call);
  expect(() => first.reserve({ ...call, outputTokens: 1 })).toThrow(BudgetExhausted);
  expect(() => second.reserve(call)).toThrow(BudgetExhausted);
  expect(second.remaining.outputTokens).toBe(40);
  expect([parent.usage.calls, second.usage.calls]).toEqual([1, 0]);
});

test('an override that is undefined keeps the default, and 0 does not', () => {
  expect(overrideLimits(limits, { calls: undefined, outputTokens: 0 })).toEqual({ ...limits, outputTokens: 0 });
});

test('no mix of concurrent calls, shares and retries passes a ceiling', async () => {
  const ceilings = fc.record({ calls: fc.nat(12), promptTokens: fc.nat(2000), outputTokens: fc.nat(300) });
  const replies = fc.array(fc.constantFrom('{"n": 1}', 'nonsense '.repeat(50), 'cut'), { minLength: 1 });
  const property = fc.asyncProperty(ceilings, replies, fc.scheduler(), async (ceiling, script, scheduler) => {
    const model = scriptedModel(() => {
      const reply = script[model.requests.length % script.length];
      const fault = new ModelFault('cut-short', 'Cut.', { retryAfterMilliseconds: 0 });
      return scheduler.schedule(Promise.resolve(reply === 'cut' ? fault : reply));
    });
    const budget = new Budget(ceiling);
    const question = { model, task: 'count', prompt: 'word '.repeat(60), schema: z.object({ n: z.int() }) };
    const asked = [20, 40, 60, 20, 40].map((maxOutputTokens, index) =>
      ask({ ...question, maxOutputTokens, budget: index % 2 ? budget : budget.share({ calls: 2 }) }),
    );
    await scheduler.waitFor(Promise.allSettled(asked));
    expect(budget.usage.calls).toBe(model.requests.length);
    for (const [resource, limit] of Object.entries(ceiling)) expect(budget.usage[resource]).toBeLessThanOrEqual(limit);
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});
