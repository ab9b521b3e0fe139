import { afterAll, beforeAll, expect, test } from 'vitest';
import { steer } from '../../src/investigation/steer';
import { QUIZ_BUGS } from '../../src/investigation/quiz/bugs';
import { ModelRecords, recordIdOf } from '../../src/investigation/trust/records';
import { connectModels } from '../../src/model/connect';
import { SKILLS } from '../../src/protocol/model-record';
import { indexInline } from '../support/codebase';
import { ollamaRequirements, type RealServer, startOllama, TEST_MODEL } from '../support/ollama';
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
    const context = { connect: async () => models, records: new ModelRecords() };
    // The quiz would take longer than all the rest, and would spare this model most stages.
    for (const { id: bug } of QUIZ_BUGS) {
      for (const skill of SKILLS) {
        const credit = skill === 'observe' ? 0 : 1;
        await context.records.add(recordIdOf(models.large), { type: 'answer', skill, bug, credit, luck: 0.2 });
      }
    }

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
    expect(result.screening?.leans).toHaveLength(2);
    expect(result.screening?.leans[0]?.lean).not.toBe(0);
    // A model this small may spoil a reply. That must cost only its stage, and the server must take every request.
    const fellBack = result.stages.filter(({ status }) => status === 'failed');
    expect(result.stages.filter(({ status }) => status === 'done').length).toBeGreaterThanOrEqual(4);
    for (const { detail } of fellBack) expect(detail).toMatch(/could not be used|did not restate|budget/);
    for (const { name } of result.inquiries.at(-1)?.tree?.children ?? []) expect(name).toBe('Cart.count');
    expect(result.usage.calls).toBeLessThanOrEqual(located.result.usage.calls + 4);
    expect(result.usage.promptTokens).toBeGreaterThan(result.usage.outputTokens);
    expect(result.inquiries.at(-1)?.notes?.join()).toContain('hardly count');
    for (const { startLine, endLine, hypothesis } of result.suspects) {
      for (const line of hypothesis?.suspectLines ?? []) expect(line >= startLine && line <= endLine).toBe(true);
    }
  });
});
