import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { QUIZ_BUGS } from '../../src/investigation/quiz/bugs';
import { commandLine, culprit, start } from '../support/command-line';
import { faults, firstToken, startModelServer, unusedAddress } from '../support/model-server';
import { exampleWorkspace, sampleReports, temporaryFolder } from '../support/paths';

const report = join(sampleReports, 'forms/02-plain-static-init.txt');
const locate = ['locate', report, '--workspace', exampleWorkspace, '--cache-dir', temporaryFolder(), '--json'];

async function serve(options?) {
  const server = await startModelServer(options);
  onTestFinished(() => server.close());
  return server;
}

describe('locate keeps its ranking and says why the agents did not run', () => {
  test('with a stopped server', async () => {
    const host = await unusedAddress();
    const run = await culprit([...locate, '--host', host]);
    expect(run.code).toBe(0);
    expect(run.json().suspects).toHaveLength(10);
    expect(run.json().warnings).toEqual([expect.stringContaining(host)]);
    expect(run.stderr).toMatch(/^warning: .*ollama/i);
  });

  test('with a missing model', async () => {
    const run = await culprit([...locate, '--model', 'absent:1b'], { env: { OLLAMA_HOST: (await serve()).url } });
    expect(run.code).toBe(0);
    expect(run.json().suspects).toHaveLength(10);
    expect(run.stderr).toContain('ollama pull absent:1b');
  });
});

test.skipIf(process.platform === 'win32')('Ctrl+C stops the agents and prints what was found', async () => {
  const server = await serve({
    reply: () => {
      // Several requests may be under way, and a second Ctrl+C ends the process at once.
      if (!child.killed) child.kill('SIGINT');
      return faults.stall();
    },
  });
  const { child, ended } = start(process.execPath, [commandLine, ...locate, '--host', server.url]);
  const run = await ended;
  expect(run.code).toBe(0);
  expect(run.json().status).toBe('stopped');
  expect(run.json().suspects).toHaveLength(10);
});

test("with LangSmith's variables set, nothing reaches it and the output stays JSON", async () => {
  const received = [];
  const langSmith = createServer((request, response) => {
    received.push(request.url);
    response.end('{}');
  });
  await once(langSmith.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void langSmith.close());
  const settings = {
    TRACING: 'true',
    TRACING_V2: 'true',
    VERBOSE: 'true',
    API_KEY: 'key',
    ENDPOINT: `http://127.0.0.1:${langSmith.address().port}`,
    CALLBACKS_BACKGROUND: 'false',
  };
  const env = Object.fromEntries(
    ['LANGSMITH', 'LANGCHAIN'].flatMap((prefix) =>
      Object.entries(settings).map(([name, value]) => [`${prefix}_${name}`, value]),
    ),
  );
  const server = await serve();
  const run = await culprit([...locate, '--host', server.url, '--effort', 'quick'], { env });
  expect(run.json().status).toBe('finished');
  expect(server.requests).not.toHaveLength(0);
  expect(received).toEqual([]);
});

test('two commands at once share one quiz, and its record can be seen and reset', async () => {
  const server = await serve({ reply: () => firstToken({ Yes: 0.3, No: 0.7 }) });
  const folder = ['--cache-dir', temporaryFolder()];
  const screen = [
    'locate',
    report,
    '--workspace',
    exampleWorkspace,
    '--effort',
    'quick',
    '--skip',
    'filter,hypothesize',
  ];
  const runs = await Promise.all([1, 2].map(() => culprit([...screen, ...folder, '--json', '--host', server.url])));
  expect(runs.map((run) => run.json().usage.calls)).toEqual([10, 10]);
  const prompts = server.requests.map(({ prompt }) => prompt);
  const onQuiz = prompts.filter((prompt) => QUIZ_BUGS.some((bug) => prompt.includes(bug.report)));
  expect(onQuiz.length).toBeGreaterThan(0);
  expect(new Set(onQuiz).size).toBe(onQuiz.length);

  expect((await culprit(['records', ...folder])).stdout).toMatch(/^stand-in:7b\n +Trusted .*% at /);
  expect(await culprit(['records', ...folder, '--reset', 'other'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('There is no record of other'),
  });
  expect((await culprit(['records', ...folder, '--reset', 'stand-in:7b', '--json'])).json()).toEqual([]);
});

describe('doctor', () => {
  test('reports a real generation', async () => {
    const server = await serve();
    const { code, stdout } = await culprit(['doctor', '--host', server.url]);
    expect(code).toBe(0);
    expect(server.requests).not.toHaveLength(0);
    for (const fact of [server.url, '0.24.0', 'stand-in:7b', '8192 tokens', '75% of the model is in GPU memory']) {
      expect(stdout).toContain(fact);
    }
  });

  test('exits with 1 when the server is stopped', async () => {
    const run = await culprit(['doctor', '--json', '--host', await unusedAddress()]);
    expect(run.code).toBe(1);
    expect(run.json()).toMatchObject({ ok: false, problem: expect.stringMatching(/ollama/i) });
  });
});
