import { afterAll, beforeAll, expect, test } from 'vitest';
import { steer } from '../../src/investigation/steer';
import { rememberScore } from '../../src/investigation/trust/remembered-scores';
import { connectModels } from '../../src/model/connect';
import { indexInline } from '../support/codebase';
import { ollamaRequirements, type RealServer, startOllama, TEST_MODEL } from '../support/ollama';
import { temporaryFolder } from '../support/paths';
import { describeWith } from '../support/programs';
import { investigate, named, prompts } from './harness';

const SOURCE = `class Cart {
  int total(int[] prices) {
    int sum = 0;
    for (int place = 0; place < count(prices); place++) sum += prices[place];
    return sum;
  }
  int count(int[] prices) {
    int all = prices.length;
    return all - 1;
  }
}`;

describeWith(ollamaRequirements, 'the pipeline on a real Ollama with a tiny model', () => {
  let server: RealServer;
  beforeAll(async () => {
    server = await startOllama();
  });
  afterAll(() => server?.close());

  test('keeps its contract, whatever the model says', { timeout: 600_000 }, async () => {
    const codebase = await indexInline({ 'Cart.java': SOURCE });
    const models = await connectModels({ host: server.url, model: TEST_MODEL });
    const context = { connect: async () => models, cacheDirectory: temporaryFolder() };
    // On one core the known bugs would take longer than all the rest.
    await rememberScore(context.cacheDirectory, models.large, 2);

    const report = 'Cart.total leaves out the last of the prices.';
    const located = await investigate(codebase, report, undefined, {
      ...context,
      settings: { skip: ['investigate', 'observe'] },
    });
    const result = await steer({
      ...context,
      investigation: located.result,
      steering: { kind: 'dig-deeper', methodId: named(codebase, 'Cart.total').id },
      codebase,
      prompts,
      settings: { budget: { calls: 4 } },
    });

    expect(result).toMatchObject({ status: 'finished', model: { name: TEST_MODEL }, suspects: { length: 2 } });
    // A model this small may spoil a reply. That must cost only its stage, and the server must take every request.
    const fellBack = result.stages.filter(({ status }) => status !== 'done');
    expect(fellBack.length).toBeLessThanOrEqual(2);
    for (const { detail } of fellBack) expect(detail).toMatch(/could not be used|did not restate|budget/);
    for (const { name } of result.inquiries.at(-1)?.tree?.children ?? []) expect(name).toBe('Cart.count');
    expect(result.usage.calls).toBeLessThanOrEqual(located.result.usage.calls + 4);
    expect(result.usage.promptTokens).toBeGreaterThan(result.usage.outputTokens);
    expect(result.warnings.join()).toContain('hardly count');
    for (const { startLine, endLine, hypothesis } of result.suspects) {
      for (const line of hypothesis?.suspectLines ?? []) expect(line >= startLine && line <= endLine).toBe(true);
    }
  });
});
