import { describe, expect, test } from 'vitest';
import { connectModels, modelStatus } from '../../src/model/connect';
import { diagnose } from '../../src/model/diagnose';
import { pullModel } from '../../src/model/pull';
import { RECOMMENDED_MODEL } from '../../src/protocol/settings';
import { faults, unusedAddress } from '../support/model-server';
import { connectTo, GOOD, serve } from './stand-in';

const statusOf = async (models, settings = {}) => modelStatus({ host: (await serve({ models })).url, ...settings });

describe('choosing models', () => {
  const embedder = { name: 'mystery:latest', size: '30B', capabilities: ['embedding'] };

  test.each([
    [['llama3.1:8b', 'qwen3.5:9b', 'nomic-embed-text:latest'], 'qwen3.5:9b', 'qwen3.5:9b'],
    [
      ['qwen2.5-coder:1.5b', 'qwen3-coder:30b', 'llama3.3:70b', 'smollm2:135m'],
      'qwen3-coder:30b',
      'qwen2.5-coder:1.5b',
    ],
    [['smollm2:135m', { name: 'devstral:latest', size: '23.6B' }], 'devstral:latest', 'devstral:latest'],
    [['qwen2.5-coder:7b-base', 'qwen3-embedding:8b', embedder, 'gemma3:1b'], 'gemma3:1b', 'gemma3:1b'],
    [['qwen3-coder:480b-cloud', 'smollm2:135m'], 'smollm2:135m', 'smollm2:135m'],
  ])('of %j', async (models, model, smallModel) => {
    expect(await statusOf(models)).toMatchObject({ state: 'ready', model, smallModel });
  });

  test('a named model fills both roles unless the small one is named too', async () => {
    const models = ['qwen3.5:9b', 'qwen2.5-coder:1.5b', 'devstral:latest'];
    expect(await statusOf(models, { model: 'Devstral' })).toMatchObject({ model: models[2], smallModel: models[2] });
    expect(await statusOf(models, { smallModel: models[2] })).toMatchObject({
      model: models[0],
      smallModel: models[2],
    });
  });

  test('with no chat model the recommended one is offered, and with a missing one that one', async () => {
    expect(await statusOf([embedder])).toMatchObject({ state: 'no-model', pull: RECOMMENDED_MODEL });
    expect(await statusOf(['gemma3:1b'], { model: 'devstral' })).toMatchObject({ state: 'no-model', pull: 'devstral' });
    expect(await statusOf([embedder], { model: 'mystery' })).toMatchObject({
      message: expect.stringMatching(/cannot write text/),
    });
  });

  test.each(['ollama', 'openai'] as const)('the context is no longer than %s allows', async (api) => {
    const { url } = await serve({ api, models: [{ name: 'short', contextLength: 2048 }] });
    expect((await connectModels({ host: url })).large.contextTokens).toBe(2048);
  });
});

describe('privacy', () => {
  test.each([
    { name: 'gpt-oss:120b-cloud' },
    { name: 'glm:cloud' },
    { name: 'mine:latest', remoteHost: 'https://cloud.example' },
  ])('the cloud model $name is refused until it is allowed', async (model) => {
    expect(await statusOf([model])).toMatchObject({ state: 'no-model', message: expect.stringContaining('cloud') });
    for (const role of ['model', 'smallModel']) {
      expect(await statusOf([model, 'gemma3:1b'], { [role]: model.name })).toMatchObject({ state: 'refused' });
    }
    expect(await statusOf([model], { allowCloudModels: true })).toMatchObject({ state: 'ready', model: model.name });
  });

  test.each(['ollama', 'openai'] as const)('a token is sent to %s and appears in no message', async (api) => {
    const { url } = await serve({ api, token: 'right-token' });
    expect(await diagnose({ host: url, token: 'right-token' })).toMatchObject({ ok: true });
    const status = await modelStatus({ host: url, token: 'wrong-token' });
    expect(status).toMatchObject({ state: 'refused', message: expect.stringContaining('Bearer ***') });
    expect(JSON.stringify(status)).not.toContain('wrong-token');
  });
});

test('with no server the status is one line on how to get the agents', async () => {
  const url = await unusedAddress();
  const message = expect.stringMatching(/^No model server answers at .* install Ollama.*"ollama serve"\.$/);
  expect(await modelStatus({ host: url })).toEqual({ state: 'unreachable', url, message });
  expect(await diagnose({ host: url })).toEqual({ ok: false, url, problem: message });
});

test('an address with no model server behind it is told apart', async () => {
  const { url } = await serve();
  await expect(connectModels({ host: `${url}/wiki` })).rejects.toThrow(/neither Ollama nor/);
});

test('Ollama gets a fixed context, an output limit, no thinking and no leave to truncate', async () => {
  const { server, pick } = await connectTo('ollama', [GOOD]);
  await pick();
  expect(server.requests[0].body).toMatchObject({
    think: false,
    truncate: false,
    shift: false,
    format: { required: ['method', 'score'] },
    options: { num_ctx: 8192, num_predict: 50 },
  });
});

test('no more requests run at once than the setting allows', async () => {
  const releases: (() => void)[] = [];
  const held = () => new Promise((resolve) => releases.push(() => resolve(GOOD)));
  const { server, pick } = await connectTo('openai', [held(), held(), GOOD], { concurrency: 2 });
  const picks = [pick(), pick(), pick()];
  await expect.poll(() => server.requests.length, { timeout: 60_000 }).toBe(2);
  await modelStatus({ host: server.url });
  expect(server.requests).toHaveLength(2);
  releases.forEach((release) => release());
  expect(await Promise.all(picks)).toEqual([GOOD, GOOD, GOOD]);
});

test('a diagnosis generates, and keeps what it learnt when that fails', async () => {
  const facts = { version: '0.24.0', model: 'stand-in:7b', contextTokens: 8192 };
  expect(await diagnose({ host: (await serve()).url })).toMatchObject({ ok: true, gpuShare: 0.75, ...facts });
  const { url } = await serve({ reply: () => faults.status(500, 'cudaMalloc failed') });
  expect(await diagnose({ host: url })).toMatchObject({
    ok: false,
    problem: expect.stringMatching(/memory/),
    ...facts,
  });
});

test('a pull reports its progress and makes the model available', async () => {
  const { url } = await serve({ models: [] });
  const completed: unknown[] = [];
  await pullModel({ host: url }, RECOMMENDED_MODEL, (progress) =>
    completed.push(progress.completed ?? progress.status),
  );
  expect(completed).toEqual(['pulling manifest', 0, 500, 1000, 'success']);
  expect(await modelStatus({ host: url })).toMatchObject({ state: 'ready', model: RECOMMENDED_MODEL });
});

test('only Ollama pulls, and no cloud model unasked', async () => {
  const { url } = await serve({ api: 'openai' });
  await expect(pullModel({ host: url }, 'devstral', () => {})).rejects.toThrow(/Only Ollama/);
  await expect(pullModel({ host: url }, 'glm:cloud', () => {})).rejects.toThrow(/cloud model/);
});
