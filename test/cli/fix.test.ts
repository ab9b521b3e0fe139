import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandLine, culprit, start } from '../support/command-line';
import { startModelServer, unusedAddress } from '../support/model-server';
import { temporaryFolder } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';

const FILE = 'src/Band.java';
const SOURCE = '// Größe\r\nclass Band {\r\n\tboolean covers(int count) {\r\n\t\treturn count > 10;\r\n\t}\r\n}\r\n';
const FIXED_METHOD = '```java\nboolean covers(int count) {\n    return count >= 10;\n}\n```';
const CHECK = `process.exit(require('fs').readFileSync('${FILE}', 'latin1').includes('>=') ? 0 : 1);`;

async function setUp(specialistReply = FIXED_METHOD) {
  const workspace = temporaryFolder({ [FILE]: Buffer.from(SOURCE, 'latin1'), 'check.js': CHECK });
  const server = await startModelServer({
    reply: ({ schema }) => {
      if (!schema) return specialistReply;
      if (schema.properties.problem) return { problem: 'A bound is left out.', complexity: 'simple' };
      if (schema.properties.decision) return { reasoning: 'The bound is in.', decision: 'accept' };
      const specialist = {
        line: '',
        role: 'Boundary analyst',
        task: 'Mend the bound.',
        prompt: 'Look at covers.',
        order: 1,
      };
      return { strategy: 'Mend the comparison.', specialists: [specialist] };
    },
  });
  onTestFinished(() => server.close());
  const words = ['fix', '--workspace', workspace, '--cache-dir', temporaryFolder(), '--host', server.url];
  return { workspace, words, text: () => readFileSync(join(workspace, FILE), 'latin1') };
}

describeWith([{ present: findProgram('git'), otherwise: 'Install git.' }], 'the printed patch', () => {
  test('is accepted by git apply, on a Latin-1 file with CRLF and tabs', async () => {
    const { workspace, words, text } = await setUp();
    const run = await culprit([...words, '--file', FILE]);
    expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining('Boundary analyst') });
    expect(text()).toBe(SOURCE);
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: workspace, input: run.bytes });
    expect(text()).toBe(SOURCE.replace('>', '>='));
  });
});

describeWith(
  [{ present: findProgram('script') && findProgram('git'), otherwise: 'Install script and git.' }],
  'an escape sequence',
  () => {
    test.runIf(process.platform === 'linux')('is spelled out on a terminal, and kept in a pipe', async () => {
      const { workspace, words, text } = await setUp(FIXED_METHOD.replace('10;', '10; // \x1b[2K\x1b[1Ahidden'));
      const line = [process.execPath, commandLine, ...words, '--file', FILE].map((word) => `'${word}'`).join(' ');
      const shown = await start('script', ['-qec', `${line} 2>/dev/null`, '/dev/null']).ended;
      expect(shown.stdout).toContain('count >= 10; // <U+001B>[2K<U+001B>[1Ahidden');
      expect(shown.stdout).not.toContain('\x1b');
      const piped = await culprit([...words, '--file', FILE]);
      execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: workspace, input: piped.bytes });
      expect(text()).toContain('// \x1b[2K');
    });
  },
);

test.skipIf(process.platform === 'win32').each([['SIGHUP'], ['SIGINT', 'SIGINT'], ['SIGKILL']])(
  '%s leaves no check running and no copy',
  async (...signals) => {
    const { words } = await setUp();
    const [server, TMPDIR] = [createServer().listen(0, '127.0.0.1'), temporaryFolder()];
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const check = `node -e "require('net').connect(${server.address().port}, '127.0.0.1')"`;
    const { child } = start(process.execPath, [commandLine, ...words, '--file', FILE, '--check', check], {
      env: { TMPDIR },
    });
    const [socket] = await once(server, 'connection');
    const ended = new Promise((resolve) =>
      socket
        .on('error', () => {})
        .on('close', resolve)
        .resume(),
    );
    for (const signal of signals) child.kill(signal);
    await ended;
    const copies = () => readdirSync(TMPDIR).filter((name) => name.startsWith('culprit-check'));
    await vi.waitFor(() => expect(copies()).toEqual([]), { timeout: 60_000 });
  },
);

test('a report alone leads to its top suspect, and a check verifies the fix', async () => {
  const { words } = await setUp();
  const run = await culprit([...words, '--check', 'node check.js', '--json'], { input: 'Band.covers leaves out ten' });
  expect(run.code).toBe(0);
  expect(run.json()).toMatchObject({
    version: 1,
    status: 'verified',
    patch: expect.stringContaining('+\t\treturn count >= 10;'),
    rounds: [{ team: [{ role: 'Boundary analyst' }] }],
    usage: { calls: expect.any(Number) },
  });
});

test('a failure exits with 1 and prints no patch', async () => {
  const { words, workspace } = await setUp('I see nothing wrong.');
  const run = await culprit([...words, '--file', join(workspace, FILE), '--json']);
  expect(run.code).toBe(1);
  expect(run.json()).toMatchObject({ status: 'failed', patch: '' });
});

test('no model exits with 1, and a bad file with 2', async () => {
  const { words } = await setUp();
  const host = await unusedAddress();
  const unreachable = await culprit([...words, '--file', FILE, '--host', host]);
  expect(unreachable).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(host) });
  const missing = await culprit([...words, '--file', 'Absent.java']);
  expect(missing).toMatchObject({ code: 2, stderr: expect.stringContaining('Absent.java does not exist') });
  const outside = await culprit([...words, '--file', __filename]);
  expect(outside).toMatchObject({ code: 2, stderr: expect.stringContaining('outside the workspace') });
});
