import { describe, expect, test } from 'vitest';
import { askForChances, askForText } from '../../src/model/ask';
import { Budget } from '../../src/model/budget';
import { connectModels, modelStatus } from '../../src/model/connect';
import { diagnose } from '../../src/model/diagnose';
import { contextsOf } from '../../src/model/servers/ollama-context';
import { chatDropsSchema } from '../../src/model/servers/ollama-generate';
import { faults, firstToken, type ModelServerOptions, withThinking } from '../support/model-server';
import { connectTo, GOOD, serve } from './stand-in';

async function questionFor(options: ModelServerOptions, settings = {}, outputTokens = 10_000) {
  const server = await serve(options);
  const { large: model } = await connectModels({ host: server.url, ...settings });
  const budget = new Budget({ calls: 10, promptTokens: 10_000, outputTokens });
  return { server, question: { model, budget, task: 'test', prompt: 'Is it?', maxOutputTokens: 50 } };
}

describe.each(['ollama', 'openai'] as const)('on %s', (api) => {
  const limitOf = ({ body }) => body.max_tokens ?? body.options.num_predict;

  test('penalties are off', async () => {
    const { server, pick } = await connectTo(api, [GOOD]);
    await pick();
    const { body } = server.requests[0];
    expect(body.options ?? body).toMatchObject({ repeat_penalty: 1, presence_penalty: 0, frequency_penalty: 0 });
  });

  test('the spellings of a choice add up, and one that is not listed gets the least chance', async () => {
    const reply = () => firstToken({ Yes: 0.5, ' yes': 0.25, No: 0.125, The: 0.0625 });
    const { server, question } = await questionFor({ api, reply });
    const chances = await askForChances({ ...question, choices: ['Yes', 'No', 'Maybe'] });
    expect(chances).toEqual([0.75, 0.125, 0.0625].map((chance) => expect.closeTo(chance)));
    expect(server.requests.map(limitOf)).toEqual([1]);
    expect(server.requests[0].body).toMatchObject({ logprobs: true, top_logprobs: 20 });
  });

  test.each([['Yes'], [firstToken({ The: 0.9, A: 0.1 })]])('a reply without the chances gives none', async (reply) => {
    const { question } = await questionFor({ api, reply: () => reply });
    expect(await askForChances({ ...question, choices: ['Yes', 'No'] })).toBeUndefined();
  });

  test.each([
    ['apart', withThinking('Let me see', '', 'length'), withThinking('Let me see.', 'It is.')],
    ['inline', faults.truncated('<think>Let me see'), '<think>Let me see.</think>It is.'],
  ])('a model that thinks %s is given room, and no longer chosen first', async (way, cut, whole) => {
    const [thinker, other] = [`${way}-${api}:14b`, 'plain:8b'];
    const reply = (request) => (limitOf(request) > 50 ? whole : cut);
    const { server, question } = await questionFor({ api, models: [thinker, other], reply }, {}, 1000);
    expect(question.model.name).toBe(thinker);
    expect(await askForText(question)).toEqual({ text: 'It is.', truncated: false });
    // The budget's ceiling still holds.
    expect(server.requests.map(limitOf)).toEqual([50, 999]);
    expect(await askForChances({ ...question, choices: ['Yes', 'No'] })).toBeUndefined();
    expect(server.requests).toHaveLength(2);
    expect(await modelStatus({ host: server.url })).toMatchObject({ model: other });
  });

  test('empty thinking tags are no thinking', async () => {
    const { question } = await questionFor({ api, reply: () => '<think>\n\n</think>It is.' });
    await askForText(question);
    expect(question.model.thinkingTokens).toBe(0);
  });

  test('the diagnosis fails where the schema is not applied', async () => {
    const { url } = await serve({ api, reply: () => 'A stack trace is a list of calls.' });
    expect(await diagnose({ host: url })).toMatchObject({ ok: false, problem: expect.stringMatching(/JSON schema/) });
  });
});

describe('Ollama', () => {
  test.each([
    ['0.24.0', true],
    ['0.9.6', true],
    ['0.31.2', false],
    ['0.100.0', false],
    [undefined, false],
  ])('version %s drops the schema in a chat: %s', (version, drops) => expect(chatDropsSchema(version)).toBe(drops));

  test('is asked through its own interface also when its /v1 is named', async () => {
    const server = await serve();
    const { large } = await connectModels({ host: `${server.url}/v1` });
    await large.complete({ task: 'test', prompt: 'Hello', maxOutputTokens: 20, temperature: 0 });
    expect(server.requests).toMatchObject([{ path: '/api/chat', body: { options: { num_ctx: 8192 } } }]);
  });

  test('a model whose cache is small gets a longer context', () => {
    const shape = { 'x.block_count': 32, 'x.embedding_length': 4096, 'x.attention.head_count': 32 };
    const affordable = (more) => contextsOf({ ...shape, ...more }).affordableContext;
    expect(affordable({ 'x.attention.head_count_kv': 8 })).toBe(8192);
    expect(affordable({ 'x.attention.head_count_kv': 8, 'x.full_attention_interval': 4 })).toBe(32_768);
    expect(affordable({ 'x.attention.head_count_kv': null })).toBeUndefined();
  });

  test('models that cannot stop thinking do not outrank the recommended one', async () => {
    const { url } = await serve({ models: ['qwen3:30b', 'deepseek-r1:32b', 'gpt-oss:20b', 'qwen3.5:9b'] });
    expect(await modelStatus({ host: url })).toMatchObject({ model: 'qwen3.5:9b' });
  });
});

describe('an OpenAI-compatible server', () => {
  test('is told not to think, and an answer that it files as reasoning is read', async () => {
    const { server, model, pick } = await connectTo('openai', [withThinking(JSON.stringify(GOOD), '')]);
    expect(await pick()).toEqual(GOOD);
    expect(server.requests[0].body).toMatchObject({ reasoning_effort: 'none' });
    expect(model.thinkingTokens).toBe(0);
  });

  test('that refuses parts of a request is asked in a form that it takes, from then on', async () => {
    const reply = ({ body }) => {
      const refuse = (message) => faults.status(400, message);
      const unknown = ['chat_template_kwargs', 'repeat_penalty', 'repetition_penalty'].filter((field) => field in body);
      if (unknown.length > 0) return refuse(`Unrecognized request arguments supplied: ${unknown.join(', ')}`);
      if ('max_tokens' in body) return refuse("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.");
      if ('temperature' in body) return refuse("Unsupported value: 'temperature' does not support 0.2.");
      return body.reasoning_effort === 'low' ? 'It is.' : refuse("Unsupported value: 'reasoning_effort'.");
    };
    const { server, question } = await questionFor({ api: 'openai', reply });
    expect((await askForText(question)).text).toBe('It is.');
    expect(server.requests.at(-1).body).toMatchObject({ max_completion_tokens: 50, presence_penalty: 0 });
    expect(question.budget.usage.calls).toBe(1);
    const before = server.requests.length;
    await askForText({ ...question, model: (await connectModels({ host: server.url })).large });
    expect(server.requests).toHaveLength(before + 1);
  });

  test.each(['gateway', null])('is asked for a named model that it does not list (owner: %s)', async (owner) => {
    const { server, question } = await questionFor({ api: 'openai', owner }, { model: 'our-deployment' });
    await askForText(question);
    expect(server.requests[0].model).toBe('our-deployment');
  });

  test('with no list and no name, says to name the model', async () => {
    const { url } = await serve({ api: 'openai', owner: null });
    expect(await modelStatus({ host: url })).toMatchObject({ message: expect.stringMatching(/name the model/) });
  });

  test('never has a model chosen by the alphabet', async () => {
    const statusOf = async (models) => modelStatus({ host: (await serve({ api: 'openai', owner: 'x', models })).url });
    expect(await statusOf(['babbage-002', 'tts-1', 'zeta'])).toMatchObject({ state: 'ready', model: 'zeta' });
    expect(await statusOf(['zeta', 'babbage-002', 'alpha'])).toMatchObject({
      state: 'no-model',
      message: expect.stringMatching(/Name one, such as: zeta, alpha\.$/),
    });
  });

  test('lends the context that it has allotted, up to what is useful', async () => {
    const { url } = await serve({ api: 'openai', models: [{ name: 'long', contextLength: 131_072 }] });
    expect((await connectModels({ host: url })).large.contextTokens).toBe(32_768);
    expect((await connectModels({ host: url, contextTokens: 4096 })).large.contextTokens).toBe(4096);
  });
});
