import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectModels } from '../../src/model/connect';
import { indexExample } from '../support/codebase';
import { ollamaRequirements, type RealServer, startOllama, TEST_MODEL } from '../support/ollama';
import { describeWith } from '../support/programs';
import { investigate, reports, statusesOf } from './harness';

describeWith(ollamaRequirements, 'the pipeline on a real Ollama with a tiny model', () => {
  let server: RealServer;
  beforeAll(async () => {
    server = await startOllama();
  });
  afterAll(() => server?.close());

  test('keeps its contract, whatever the model says', { timeout: 600_000 }, async () => {
    const depot = await indexExample();
    const budget = { calls: 9, promptTokens: 30_000, outputTokens: 4_000 };
    const { result } = await investigate(depot, reports.discount, undefined, {
      connect: () => connectModels({ host: server.url, model: TEST_MODEL }),
      settings: { budget },
    });

    expect(result).toMatchObject({ status: 'finished', model: { name: TEST_MODEL }, suspects: { length: 10 } });
    expect(statusesOf(result)).toMatchObject({
      restructure: 'done',
      filter: 'done',
      hypothesize: 'done',
      rank: 'done',
    });
    for (const { status, detail } of result.stages) expect(status === 'done' || detail).toBeTruthy();
    for (const resource of ['calls', 'promptTokens', 'outputTokens'] as const) {
      expect(result.usage[resource]).toBeGreaterThan(0);
      expect(result.usage[resource]).toBeLessThanOrEqual(budget[resource]);
    }
    for (const { id, startLine, endLine, hypothesis, chain = [] } of result.suspects) {
      for (const step of [{ id }, ...chain]) expect(depot.method(step.id)).toBeDefined();
      for (const line of hypothesis?.suspectLines ?? []) expect(line >= startLine && line <= endLine).toBe(true);
    }
  });
});
