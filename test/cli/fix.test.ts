import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { culprit } from '../support/command-line';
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
      const specialist = { role: 'Boundary analyst', task: 'Mend the bound.', prompt: 'Look at covers.', order: 1 };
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
