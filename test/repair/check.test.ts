import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';
import { java, planOf, workspaceOf } from './team';

const SUMS = 'class Sums {\r\n  int add(int a, int b) {\r\n    return a - b;\r\n  }\r\n}\r\n';
const add = (result: string) => java(`int add(int a, int b) {\n  return ${result};\n}`);
const target = { file: 'Sums.java' };
const node = (...words: string[]) => ({ command: `"${process.execPath}" ${words.join(' ')}` });

const { fix, folder, index } = await workspaceOf({
  'Sums.java': SUMS,
  'Notes.java': 'class Notes {}',
  // It leaves a folder behind, and would crash if it found one from an earlier run.
  'tests.js': `
    const fs = require('fs');
    fs.mkdirSync('out');
    const code = fs.readFileSync('Sums.java', 'utf8');
    const failing = [...process.argv.slice(2), !code.includes('a + b') && 'adds', code.includes('* 1') && 'overflows'];
    for (const name of failing.filter(Boolean)) { console.log('FAIL ' + name); process.exitCode = 1; }`,
  'show.js': `console.log(JSON.stringify(eval(process.argv[2])))`,
  // Each process of the tree holds a connection to the test, which closes when the process ends.
  'hang.js': `
    const [port, depth] = process.argv.slice(2);
    require('net').connect(port, '127.0.0.1');
    if (depth > 0) require('child_process').spawn(process.execPath, [__filename, port, depth - 1], { detached: depth == 1 });`,
});

afterEach(() => void vi.unstubAllEnvs());

test('a failure that goes away verifies the fix, and the workspace is untouched', async () => {
  const repair = await fix({ target, check: node('tests.js') }, { 'repair/specialist': add('a + b') });
  expect(repair).toMatchObject({
    status: 'verified',
    baseline: { passed: false, output: 'FAIL adds' },
    rounds: [{ check: { passed: true } }],
    changes: [{ after: SUMS.replace('a - b', 'a + b') }],
  });
  expect(repair.promptsOf('analyse')[0]).toContain('FAIL adds');
  expect([existsSync(join(folder, 'out')), readFileSync(join(folder, 'Sums.java'), 'utf8')]).toEqual([false, SUMS]);
});

test('an old failure does not sink a fix, but a new one does and goes to the leader', async () => {
  const repair = await fix(
    { target, check: node('tests.js', 'unrelated') },
    { 'repair/specialist': [add('a + b * 1'), add('a + b')] },
  );
  expect(repair.rounds.map(({ verdict }) => verdict?.accepted)).toEqual([false, true]);
  expect(repair.promptsOf('plan')[1]).toMatch(/New failures appeared: overflows[^]*FAIL overflows/);
  expect(repair).toMatchObject({
    status: 'verified',
    reason: expect.stringContaining('as before the change: unrelated'),
  });
});

test('a leader cannot accept a draft that the check fails', async () => {
  const repair = await fix({ target, check: node('tests.js') }, { 'repair/specialist': add('b - a') });
  expect(repair).toMatchObject({
    status: 'failed',
    patch: '',
    reason: expect.stringContaining('No failure of the check went away'),
  });
});

test('a verified draft stands when the leader finds no better', async () => {
  const script = {
    'repair/specialist': [add('a + b'), 'No idea.'],
    'repair/judge': { reasoning: '', decision: 'discard' },
  };
  const repair = await fix({ target, check: node('tests.js') }, script);
  expect(repair).toMatchObject({ status: 'verified', reason: expect.stringContaining('did not accept') });
});

test('the check sees unsaved text and no token, and verifies nothing if it never failed', async () => {
  vi.stubEnv('CULPRIT_API_TOKEN', 'from-environment');
  vi.stubEnv('SOME_HEADER', 'Bearer from-settings');
  index.setBuffer('Notes.java', 'class Unsaved {}');
  await index.refresh();
  const check = node(
    'show.js',
    `"[fs = require('fs'), fs.readFileSync('Notes.java', 'utf8'), Object.values(process.env).filter((v) => /from-(env|set)/.test(v))].slice(1)"`,
  );
  const repair = await fix(
    { target, check, models: { token: 'from-settings' } },
    { 'repair/specialist': add('a + b') },
  );
  expect(repair).toMatchObject({ status: 'unverified', baseline: { output: '["class Unsaved {}",[]]' } });
});

test('a command that cannot start is bad input, found before the model is asked', async () => {
  const repair = fix(
    { target, check: { command: 'no-such-program-anywhere' } },
    { 'repair/analyse': new Error('Asked.') },
  );
  await expect(repair).rejects.toMatchObject({
    kind: 'input',
    message: expect.stringContaining('could not be started'),
  });
});

test.each(['cancel', 'time limit'])('a %s ends the whole process tree and removes the copy', async (cause) => {
  const sockets: Socket[] = [];
  const server = createServer((socket) => sockets.push(socket.on('error', () => {}).resume())).listen(0, '127.0.0.1');
  onTestFinished(() => void (vi.useRealTimers(), server.close()));
  await once(server, 'listening');
  const scratch = temporaryFolder();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, scratch);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });

  const cancel = new AbortController();
  const check = { ...node('hang.js', server.address().port, '2'), timeoutSeconds: 1000 };
  const repair = fix({ target, check, budget: { calls: 0 } }, {}, { signal: cancel.signal });
  while (sockets.length < 3) await once(server, 'connection');
  const ended = sockets.map((socket) => new Promise((resolve) => socket.on('close', resolve)));
  if (cause === 'cancel') cancel.abort();
  else vi.advanceTimersByTime(1_000_000);

  await Promise.all(ended);
  expect(await repair).toMatchObject(cause === 'cancel' ? { status: 'stopped' } : { baseline: { timedOut: true } });
  expect(readdirSync(scratch)).toEqual([]);
});

test('every run starts from the same copy, whatever changes in the workspace meanwhile', async () => {
  const own = await workspaceOf({ 'Sums.java': SUMS, 'switch.txt': 'off' });
  // The first run turns the real switch on, as an edit by the user would.
  const path = JSON.stringify(join(own.folder, 'switch.txt'));
  writeFiles(own.folder, {
    'tests.js': `const fs = require('fs'); fs.writeFileSync(${path}, 'on');
      process.exit(fs.readFileSync('switch.txt', 'utf8') === 'on' ? 0 : 1);`,
  });
  const repair = await own.fix({ target, check: node('tests.js') }, { 'repair/specialist': add('b - a') });
  expect(repair.status).toBe('failed');
});

describeWith(
  [{ present: findProgram('javac'), otherwise: 'javac is not on PATH: install a JDK.' }],
  'with javac',
  () => {
    test('a file that does not compile is mended, with no report', async () => {
      const broken = await workspaceOf({ 'Sums.java': SUMS.replace('a - b;\r\n  }', 'a - b') });
      const repair = await broken.fix(
        { target, check: { command: 'javac Sums.java' } },
        { 'repair/specialist': java(SUMS) },
      );
      expect(repair).toMatchObject({ status: 'verified', changes: [{ after: SUMS }] });
      expect(repair.promptsOf('specialist')[0]).toMatch(/Sums\.java:3: [^]*the whole file/);
    });

    const request = { target, report: 'Totals are low.', check: { command: 'javac Sums.java' } };
    const tellsReport = (prompt: string) => prompt.includes(request.report);

    test('compile errors are corrected first, by one specialist and without the report', async () => {
      const broken = await workspaceOf({ 'Sums.java': SUMS.replace('a - b', 'a - c') });
      const repair = await broken.fix(request, {
        'repair/analyse': { problem: 'All of it.', complexity: 'complex' },
        'repair/plan': [planOf('Rename.', 'A', 'B'), planOf('Turn the sign.', 'C')],
        'repair/specialist': [add('a - b'), add('a + b')],
        'repair/judge': ['improve', 'accept'].map((decision) => ({ decision, reasoning: 'It subtracted.' })),
      });
      expect(repair).toMatchObject({ status: 'verified', changes: [{ after: SUMS.replace('a - b', 'a + b') }] });
      expect(repair.rounds.map(({ team }) => team.length)).toEqual([1, 1]);
      expect(repair.promptsOf('specialist').map(tellsReport)).toEqual([false, true]);
      expect(repair.promptsOf('judge').map(tellsReport)).toEqual([true, true]);
    });

    test("a specialist's slip is mended within its round", async () => {
      const repair = await fix(request, { 'repair/specialist': add('Math.sum(a, b)'), 'repair/mend': add('a + b') });
      expect(repair).toMatchObject({ rounds: [{ check: { passed: true } }], usage: { calls: 5 } });
      expect(repair.changes[0].after).toBe(SUMS.replace('a - b', 'a + b'));
      expect(repair.promptsOf('mend')).toEqual([expect.stringMatching(/Math\.sum[^]*Sums\.java:3: /)]);
    });

    describe('a correction that rewrites other code too', () => {
      const sums = (base: string, term: string, imports = '') =>
        `${imports}class Sums {\n  int add(int a, int b) {\n    ${base};\n    b++;\n    b--;\n    return ${term};\n  }\n}\n`;
      const repairOf = async (broken: string, edited: string) =>
        (await workspaceOf({ 'Sums.java': broken })).fix(request, { 'repair/specialist': java(edited) });

      test('is cut down to the lines with errors, and its imports', async () => {
        const imports = 'import java.util.List;\n\n';
        const repair = await repairOf(
          sums('int c = a', 'List.of(c).get(0) + d'),
          sums('int c = 0', 'List.of(c).get(0) + b', imports),
        );
        expect(repair.changes[0].after).toBe(sums('int c = a', 'List.of(c).get(0) + b', imports));
        expect(repair.promptsOf('judge')[0]).not.toContain('int c = 0');
      });

      test('stays whole where the rest is needed', async () => {
        const repair = await repairOf(sums('int c = a', 'c + d'), sums('int e = a', 'e + b'));
        expect(repair).toMatchObject({ status: 'verified', changes: [{ after: sums('int e = a', 'e + b') }] });
      });
    });

    test('when mending leads nowhere, the next round has the report', async () => {
      const broken = await workspaceOf({ 'Sums.java': SUMS.replace('a - b', 'a - c') });
      const repair = await broken.fix(request, {
        'repair/specialist': [add('a - d'), add('a + b')],
        'repair/mend': ['e', 'f', 'g', 'h'].map((name) => add(`a - ${name}`)),
      });
      expect(repair.promptsOf('mend').map(tellsReport)).toEqual([false, false, false]);
      expect(repair.promptsOf('specialist').map(tellsReport)).toEqual([false, true]);
      expect(repair.status).toBe('verified');
    });
  },
);
