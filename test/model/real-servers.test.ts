import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { ask, askForChances } from '../../src/model/ask';
import { Budget } from '../../src/model/budget';
import { connectModels, modelStatus } from '../../src/model/connect';
import { diagnose } from '../../src/model/diagnose';
import { estimateTokens } from '../../src/model/tokens';
import {
  llamaServerRequirements,
  ollamaRequirements,
  type RealServer,
  startLlamaServer,
  startOllama,
  TEST_MODEL,
} from '../support/ollama';
import { sampleReports } from '../support/paths';
import { describeWith } from '../support/programs';

const token = 'test-token';
const contextTokens = 1024;

function testWhatBothDo(server: () => RealServer) {
  const settings = () => ({ host: server().url, token, contextTokens });
  const request = { task: 'test', temperature: 0, maxOutputTokens: 4 };

  test('the diagnosis generates and reports the server', async () => {
    const diagnosis = await diagnose(settings());
    expect(diagnosis).toMatchObject({
      ok: true,
      model: TEST_MODEL,
      contextTokens,
      version: expect.stringMatching(/\d/),
    });
    expect(diagnosis.tokensPerSecond).toBeGreaterThan(0);
  });

  test('a schema constrains the reply, also one whose whole form would crash the runner', async () => {
    const { large: model } = await connectModels(settings());
    const budget = new Budget({ calls: 1, promptTokens: 500, outputTokens: 80 });
    const schema = z.object({
      colour: z.enum(['teal', 'mauve']),
      count: z.int().min(41).max(43),
      word: z.string().regex(/\d*/).max(5),
      rest: z.array(z.string().max(3000)).max(0),
    });
    const reply = await ask({ ...request, model, budget, schema, prompt: 'Reply in JSON.', maxOutputTokens: 80 });
    expect([41, 42, 43]).toContain(reply.count);
    expect(budget.usage.outputTokens).toBeGreaterThan(10);
  });

  test('one token gives the chances of several answers', async () => {
    const { large: model } = await connectModels(settings());
    const budget = new Budget({ calls: 1, promptTokens: 500, outputTokens: 1 });
    const prompt = 'Is water wet? Answer Yes or No.';
    const [yes, no] = await askForChances({ task: 'test', model, budget, prompt, choices: ['Yes', 'No'] });
    expect(yes).toBeGreaterThan(no);
    expect(no).toBeGreaterThan(0);
    expect(yes + no).toBeLessThan(1);
  });

  test('the output limit is kept and reported', async () => {
    const { large } = await connectModels(settings());
    const completion = await large.complete({ ...request, prompt: 'Tell a long story.' });
    expect(completion).toMatchObject({ truncated: true, outputTokens: 4 });
  });

  test('a prompt that overflows is an error, never silently shortened', async () => {
    const { large } = await connectModels(settings());
    await expect(large.complete({ ...request, prompt: 'word '.repeat(1500) })).rejects.toMatchObject({
      fault: 'overflow',
    });
  });

  test('after a cancel the server answers the next request', async () => {
    const { large } = await connectModels(settings());
    const endless = {
      ...request,
      prompt: 'Tell a long story.',
      schema: { type: 'string', minLength: 1000 },
      maxOutputTokens: 900,
    };
    await expect(large.complete({ ...endless, signal: AbortSignal.timeout(100) })).rejects.toMatchObject({
      kind: 'cancelled',
    });
    expect((await large.complete({ ...request, prompt: 'Say hello.' })).text).not.toBe('');
  });
}

describeWith(ollamaRequirements, 'a real Ollama', () => {
  let server: RealServer;
  beforeAll(async () => void (server = await startOllama()));
  afterAll(() => server?.close());

  testWhatBothDo(() => server);

  test("a schema holds for a model with the recommended one's parser, for which old servers drop it", async () => {
    const model = 'with-parser:135m';
    const manage = (route, method, body) => fetch(`${server.url}/api/${route}`, { method, body: JSON.stringify(body) });
    await manage('create', 'POST', { model, from: TEST_MODEL, renderer: 'qwen3.5', parser: 'qwen3.5', stream: false });
    try {
      expect(await diagnose({ host: server.url, model, contextTokens })).toMatchObject({ ok: true, thinks: false });
    } finally {
      await manage('delete', 'DELETE', { model });
    }
  });

  test('a model that is not installed is offered for download', async () => {
    expect(await modelStatus({ host: server.url, model: 'absent' })).toMatchObject({
      state: 'no-model',
      pull: 'absent',
    });
  });
});

describeWith(llamaServerRequirements, 'a real llama-server', () => {
  let server: RealServer;
  beforeAll(async () => void (server = await startLlamaServer({ token, contextTokens })));
  afterAll(() => server?.close());

  testWhatBothDo(() => server);

  test("the server's own context size is the limit", async () => {
    expect((await connectModels({ host: `${server.url}/v1`, token })).large.contextTokens).toBe(contextTokens);
  });

  test('a wrong token is refused', async () => {
    expect(await modelStatus({ host: server.url, token: 'wrong' })).toMatchObject({ state: 'refused' });
  });

  test('the token estimate errs high on every sample report and on other scripts', async () => {
    const forms = join(sampleReports, 'forms');
    const texts = [
      ...readdirSync(forms).map((file) => readFileSync(join(forms, file), 'utf8')),
      '下单时库存没有更新。注文すると例外が発生します。주문할 때 오류가 납니다.',
      'При оформлении заказа возникает исключение 🙁🙁',
      'Bestellbestätigung wird nach Lagerbestandsaktualisierung fehlerhaft übermittelt',
      btoa('Some bytes that someone pasted as Base64, and then some more of them.'),
    ];
    const underestimated = [];
    for (const content of texts) {
      const request = {
        method: 'POST',
        headers: { authorization: `Bearer ${token}` },
        body: JSON.stringify({ content }),
      };
      const { tokens } = await (await fetch(`${server.url}/tokenize`, request)).json();
      if (estimateTokens(content) < tokens.length)
        underestimated.push([content.slice(0, 40), estimateTokens(content), tokens.length]);
    }
    expect(underestimated).toEqual([]);
  });
});
