import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { culprit } from '../support/command-line';
import { exampleWorkspace, sampleReports, temporaryFolder } from '../support/paths';

const cache = ['--cache-dir', temporaryFolder()];
const example = ['--workspace', exampleWorkspace, ...cache, '--no-model'];
const tariffReport = join(sampleReports, 'forms/02-plain-static-init.txt');
const parse = {
  id: expect.any(String),
  file: 'src/main/java/com/example/depot/shipping/ExportTariffs.java',
  name: 'ExportTariffs.parse',
  kind: 'method',
  signature: expect.stringContaining('parse(String'),
  startLine: 38,
  endLine: 43,
};

describe('locate', () => {
  test('--json follows the contract', async () => {
    const run = await culprit(['locate', tariffReport, ...example, '--json', '--top', '4']);
    const result = run.json();
    expect(run).toMatchObject({ code: 0, stderr: '' });
    expect(result).toMatchObject({ version: 1, usage: { calls: 0, promptTokens: 0, outputTokens: 0 }, warnings: [] });
    expect(result.suspects[0]).toMatchObject({ rank: 1, ...parse, score: expect.any(Number) });
    expect(result.suspects[0].reasons.join()).toContain('root cause');
    expect(result.suspects.map(({ rank }) => rank)).toEqual([1, 2, 3, 4]);
    expect(result.files).toHaveLength(4);
    expect(result.files[0]).toEqual({ rank: 1, file: parse.file });
    expect(result.evidence.kind).toBe('trace');
    expect(result.evidence.frames[5]).toEqual({ ...parse, line: 40 });
    expect(result.stages).toContainEqual(
      expect.objectContaining({ name: 'retrieve', status: 'done', milliseconds: expect.any(Number) }),
    );
  });

  test('reads standard input, also as UTF-16, in the current folder', async () => {
    const input = Buffer.from(`\uFEFF${readFileSync(tariffReport, 'utf8')}`, 'utf16le');
    const { stdout } = await culprit(['locate', ...cache, '--no-model'], { input, cwd: exampleWorkspace });
    expect(stdout).toMatch(/^ 1\. ExportTariffs\.parse {2}\d+%\n {4}src\/main\/.*ExportTariffs\.java:38\n/);
  });

  test('--format markdown writes a comment in which the report cannot colour a terminal', async () => {
    const input = `Abroad \u0007\u001b]0;x fails\n\n${readFileSync(tariffReport, 'utf8')}`;
    const { stdout } = await culprit(['locate', '-', ...example, '--format', 'markdown'], { input });
    expect(stdout).toContain('1. **`ExportTariffs.parse`**');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  test('--no-model wins over a later --model', async () => {
    const run = await culprit(['locate', tariffReport, ...example, '--model', 'any', '--host', 'not a url', '--json']);
    expect(run.json().warnings).toEqual([]);
  });

  test('with several roots, each file starts with its root', async () => {
    const folder = temporaryFolder({
      'a/app/Cart.java': 'class Cart { int total() { return new Tax().rate(); } }',
      'b/app/Tax.java': 'class Tax { int rate() { return 1; } }',
    });
    const roots = ['--workspace', join(folder, 'a/app'), '--workspace', join(folder, 'b/app')];
    const run = await culprit(['locate', ...roots, ...cache, '--no-model', '--json'], { input: 'Tax.rate is wrong' });
    expect(run.json().suspects[0]).toMatchObject({ name: 'Tax.rate', file: 'app-2/Tax.java' });
  });
});

describe('bad input exits with 2 and names the cause', () => {
  test.each([
    ['an empty report', ['-', ...example], ' \n', /empty/i],
    ['a binary report', ['-', ...example], Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0, 8, 0, 0, 1, 2, 0]), /binary/i],
    ['a huge report', ['-', ...example], 'word '.repeat(1_000_000), /2 MB/],
    ['a missing report', ['absent.txt', ...example], '', /absent\.txt does not exist/],
    ['a folder as the report', [exampleWorkspace, ...example], '', /is a folder/],
    ['a folder with no Java', [tariffReport, '--workspace', temporaryFolder(), ...cache], '', /no Java/i],
    ['a missing workspace', [tariffReport, '--workspace', 'absent-folder', ...cache], '', /absent-folder/],
    ['a bad number', [tariffReport, '--top', '0'], '', /--top.*whole number/],
    ['an unknown stage', [tariffReport, '--skip', 'filter,retrieve'], '', /restructure, filter/],
    ['an unknown effort', [tariffReport, '--effort', 'hard'], '', /quick, thorough/],
    ['an unknown flag', ['--colour'], '', /--colour/],
  ])('%s', async (_name, words, input, message) => {
    const run = await culprit(['locate', ...words], { input });
    expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

test('index counts only the parses of its own run', async () => {
  const words = ['index', '--workspace', exampleWorkspace, '--cache-dir', temporaryFolder(), '--json'];
  const first = (await culprit(words)).json();
  expect(first).toMatchObject({ files: 18, parsedFiles: 18, milliseconds: expect.any(Number), warnings: [] });
  expect((await culprit(words)).json()).toMatchObject({ parsedFiles: 0, methods: first.methods, calls: first.calls });
});

test('graph prints one edge a line', async () => {
  const workspace = temporaryFolder({
    'Cart.java':
      'interface Store { void add(); }\nclass Cart implements Store {\n  public void add() {}\n  void buy(Store s) { s.add(); }\n}',
  });
  const words = ['graph', '--workspace', workspace, ...cache];
  const edges = (await culprit([...words, '--json'])).stdout.trimEnd().split('\n');
  const add = {
    id: 'Cart.java#Store.add()',
    file: 'Cart.java',
    name: 'Store.add',
    kind: 'method',
    signature: 'add()',
    startLine: 1,
    endLine: 1,
  };
  expect(edges.map((line) => JSON.parse(line))).toContainEqual({
    from: expect.objectContaining({ name: 'Cart.buy' }),
    to: add,
    kind: 'calls',
    line: 4,
    certainty: 'exact',
  });
  expect((await culprit(words)).stdout.trimEnd().split('\n').sort()).toEqual([
    'Cart.java:3: Cart.add overrides Store.add',
    'Cart.java:4: Cart.buy calls Store.add',
  ]);
});
