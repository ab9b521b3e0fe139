import { afterEach, describe, expect, test, vi } from 'vitest';
import { Budget } from '../../src/model/budget';
import { Fault, faults } from '../support/model-server';
import { connectTo, GOOD, serve } from './stand-in';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(['ollama', 'openai'] as const)('on a stand-in for %s', (api) => {
  const lasting = [
    ['404', faults.status(404, "model 'stand-in:7b' not found"), 1, /no such model.*stand-in:7b/],
    ['400 for overflow', faults.status(400, 'the input length exceeds the context length'), 1, /prompt too long/],
    ['out of memory', faults.status(500, 'model requires more system memory (9 GiB)'), 1, /memory.*smaller model/],
    ['out of memory in mid-reply', faults.errorInStream('CUDA error: out of memory'), 1, /ran out of memory/],
    ['429 with a long wait', faults.status(429, 'Slow down.', { 'retry-after': '3600' }), 1, /too busy/],
  ] as const;
  const passing = [
    ['429', faults.status(429, 'Slow down.', { 'retry-after': '0' }), 3, /too busy.*Slow down/],
    ['500', faults.status(500, 'The runner died.', { 'retry-after': '0' }), 3, /failed.*The runner died/],
    ['a stream cut short', faults.cutShort('{"method": "Cart.add", "score": 0'), 3, /broke off/],
    ['a dropped connection', faults.hangUp('{"method"'), 3, /broke off/],
    ['invalid JSON', 'I am not sure.', 2, /could not be used.*no JSON/],
    ['truncated JSON', faults.truncated('{"method": "Cart.add", "score": 0'), 2, /cut off/],
    ['an invented method', { method: 'Cart.magic', score: 1 }, 2, /could not be used.*method/],
    ['a score out of range', { method: 'Cart.add', score: 7 }, 2, /could not be used.*score/],
  ] as const;

  test.for([...lasting, ...passing])(
    '%s ends within bounds, says why, and spares the next call',
    async ([, fault, tries, why]) => {
      const { server, budget, pick } = await connectTo(api, [...Array(tries).fill(fault), GOOD]);
      await expect(pick()).rejects.toMatchObject({ kind: 'model', message: expect.stringMatching(why) });
      expect([server.requests.length, budget.usage.calls]).toEqual([tries, tries]);
      expect(await pick()).toEqual(GOOD);
    },
  );

  test.for(passing)('%s that passes is retried', async ([, fault]) => {
    const { pick } = await connectTo(api, [fault, GOOD]);
    expect(await pick()).toEqual(GOOD);
  });

  test('JSON in thinking tags and prose needs no second call', async () => {
    const { budget, pick } = await connectTo(api, [`<think>{"score": 9}</think>It is ${JSON.stringify(GOOD)}. 完`]);
    expect(await pick()).toEqual(GOOD);
    expect(budget.usage).toEqual({ calls: 1, promptTokens: 3, outputTokens: 18 });
  });

  test('a server that went down is retried at first, and then no more', async () => {
    const { server, budget, pick } = await connectTo(api, [GOOD]);
    await server.close();
    await expect(pick()).rejects.toThrow(/No model server answers/);
    const first = budget.usage.calls;
    for (let call = 0; call < 3; call++) await expect(pick()).rejects.toThrow(/connection refused/);
    expect([first, budget.usage.calls]).toEqual([2, 5]);
  });

  test('a stall is ended, and after two the server is not waited for again', async () => {
    vi.stubEnv('CULPRIT_MODEL_TIMEOUT', '0.2');
    const { budget, pick } = await connectTo(api, [faults.stall(), faults.stall('{"method"')]);
    for (let call = 0; call < 5; call++) await expect(pick()).rejects.toThrow(/stalled.*0.2 s/);
    expect(budget.usage.calls).toBe(2);
  });

  test.for(['', '{"method"'])('a cancel hangs up on a server that has sent %j', async (sent) => {
    const { server, pick } = await connectTo(api, [faults.stall(sent)]);
    const cancel = new AbortController();
    const outcomes = Promise.allSettled([pick({ signal: cancel.signal }), pick({ signal: cancel.signal })]);
    await expect.poll(() => server.requests.length, { timeout: 60_000 }).toBe(1);
    cancel.abort();
    await server.requests[0].closed;
    expect(await outcomes).toMatchObject([{ reason: { kind: 'cancelled' } }, { reason: { kind: 'cancelled' } }]);
    expect(server.requests).toHaveLength(1);
  });

  test('a reply that ignores the output limit is cut off', async () => {
    const { pick } = await connectTo(api, [faults.stall('on and '.repeat(1000))]);
    await expect(pick()).rejects.toThrow(/cut off/);
  });

  test('free text that falls into a loop is not waited for', async () => {
    const varied = Array.from({ length: 60 }, (_, n) => `total += prices[${n}];\n`).join('');
    const { model } = await connectTo(api, [varied, faults.stall(varied + 'Enter a string: hello\n'.repeat(30))]);
    const request = { task: 'edit', prompt: 'Fix it.', maxOutputTokens: 2000, temperature: 0 };
    expect(await model.complete(request)).toMatchObject({ text: varied, truncated: false });
    expect(await model.complete(request)).toMatchObject({ text: expect.stringContaining(varied), truncated: true });
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await serve({ api });
    const path = api === 'ollama' ? '/api/chat' : '/v1/chat/completions';
    const { pick } = await connectTo(api, [faults.status(307, '', { location: elsewhere.url + path })]);
    await expect(pick()).rejects.toThrow(/redirects/);
    expect(elsewhere.requests).toEqual([]);
  });

  test("a proxy's error page becomes one line, and nothing is printed", async () => {
    const log = vi.spyOn(console, 'log');
    const page = new Fault((response) => response.writeHead(413).end('<html>\n<h1>Too\nlarge</h1></html>'));
    const { pick } = await connectTo(api, [page]);
    await expect(pick()).rejects.toThrow('(413 Too large)');
    expect(log).not.toHaveBeenCalled();
  });
});

test('a retry tells the model what was wrong', async () => {
  const { server, pick } = await connectTo('ollama', [{ ...GOOD, score: 7 }, GOOD]);
  await pick();
  expect(server.requests[1].prompt).toMatch(/^Which method\?\n\nYour last reply.*score/);
});

test('when the budget allows no retry, the fault is the reason', async () => {
  const { pick } = await connectTo('ollama', ['No idea.']);
  const budget = new Budget({ calls: 1, promptTokens: 1000, outputTokens: 1000 });
  await expect(pick({ budget })).rejects.toThrow(/no JSON/);
  await expect(pick({ budget })).rejects.toThrow(/budget of 1 call leaves/);
});

test('a prompt that would overflow is never sent', async () => {
  const { server, pick } = await connectTo('ollama', [GOOD], { contextTokens: 512 });
  await expect(pick({ prompt: '错误'.repeat(200) })).rejects.toThrow(/context of stand-in:7b holds 512/);
  expect(server.requests).toEqual([]);
});

test('a field that an OpenAI-compatible server rejects is left out from then on', async () => {
  const objection = faults.status(400, 'Unknown parameter: chat_template_kwargs');
  const { server, pick } = await connectTo('openai', [objection, GOOD]);
  await pick();
  await pick();
  expect(server.requests.map(({ body }) => 'chat_template_kwargs' in body)).toEqual([true, false, false]);
});
