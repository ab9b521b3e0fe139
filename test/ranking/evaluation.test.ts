import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withCachedReplies } from '../../bench/ranking/cached-models';
import { readCases, type Case } from '../../bench/ranking/cases';
import { findClone } from '../../bench/ranking/clones';
import { openCases } from '../../bench/ranking/open-cases';
import { RANKERS } from '../../bench/ranking/rankers';
import { addToRun, readRun, resultOf } from '../../bench/ranking/runs';
import { start } from '../support/command-line';
import { startModelServer } from '../support/model-server';
import { installDirectory, temporaryFolder } from '../support/paths';
import { describeWith } from '../support/programs';
import { gitRequirements, newRepository } from './repository';
import { SHOP } from './shop';

const file = 'src/main/java/shop/Tax.java';
const caseAt = (id: string, commit: string): Case => ({
  id,
  repo: 'acme/shop',
  commit,
  title: 'The amount of tax is wrong',
  body: 'It ignores ratePercent when it is applied to an amount.',
  kind: 'PE',
  files: [file],
  methods: [{ file, name: 'apply', startLine: 4, endLine: 6 }],
});

describeWith(gitRequirements, 'the evaluation', () => {
  test.each([false, true])(
    'shows each case its own commit and nothing later (keepIndexes: %s)',
    async (keepIndexes) => {
      const repos = temporaryFolder();
      mkdirSync(join(repos, 'shop'));
      const { commit } = newRepository(join(repos, 'shop'));
      commit('Start', SHOP);
      const early = commit('Round up', { [file]: SHOP[file]!.replace('/ 100', '/ 100 + 1') });
      const late = commit('Add refunds', { 'Refund.java': 'class Refund { void pay() {} }' });
      commit('Fix the tax', { [file]: 'class Tax {}' });

      const seen = [];
      const cases = [caseAt('late', late), caseAt('early', early)];
      for await (const open of openCases(cases, { repos, cache: temporaryFolder(), keepIndexes })) {
        const messages = open.history?.commits.map(({ message }) => message);
        seen.push([open.case.id, open.codebase.methodsNamed('pay').length, messages]);
        for (const rank of Object.values(RANKERS)) expect(resultOf(open.case, await rank(open)).method.mrr).toBe(1);
      }
      expect(seen).toEqual([
        ['early', 0, ['Round up']],
        ['late', 1, ['Add refunds', 'Round up']],
      ]);
    },
  );

  test('cases share an earlier tree only where it has their faulty method and none of their fixes', async () => {
    const repos = temporaryFolder();
    mkdirSync(join(repos, 'shop'));
    const { commit, git } = newRepository(join(repos, 'shop'));
    const start = commit('Start', SHOP);
    const first = commit('Add a till', { 'Till.java': 'class Till {}' });
    const moved = commit('Add a header', { [file]: `// Taxes.\n${SHOP[file]}` });
    const added = commit('Add refunds', { 'Refund.java': 'class Refund { void pay() {} }' });
    git('checkout', '--detach', start);
    const aside = commit('Branch off', { 'Aside.java': 'class Aside {}' });
    const cases = [
      caseAt('first', first),
      { ...caseAt('moved', moved), methods: [{ file, name: 'apply', startLine: 5, endLine: 7 }] },
      { ...caseAt('added', added), methods: [{ file: 'Refund.java', name: 'pay', startLine: 1, endLine: 1 }] },
      caseAt('aside', aside),
    ];
    const seen = [];
    for await (const open of openCases(cases, { repos, cache: temporaryFolder(), shareTrees: 4 })) {
      const extras = [...open.blobs.keys()].filter((path) => !(path in SHOP));
      seen.push([open.case.id, open.case.methods[0]!.startLine, open.history?.commits[0]?.message, ...extras]);
    }
    expect(seen).toEqual([
      ['first', 4, 'Add a till', 'Till.java'],
      ['moved', 4, 'Add a header', 'Till.java'],
      ['added', 1, 'Add refunds', 'Refund.java', 'Till.java'],
      ['aside', 4, 'Branch off', 'Aside.java'],
    ]);
  });

  test('the command scores the agents on a model server, without the skipped stages', async () => {
    const repos = temporaryFolder();
    mkdirSync(join(repos, 'shop'));
    const commit = newRepository(join(repos, 'shop')).commit('Start', SHOP);
    const folder = temporaryFolder({ 'cases.jsonl': JSON.stringify(caseAt('one', commit)) });
    const server = await startModelServer({ reply: () => ({ reasoning: 'The first.', picks: [1] }) });
    onTestFinished(() => server.close());
    const places = ['--repos', repos, '--out', join(folder, 'out'), '--cache', join(folder, 'cache')];
    const model = ['--model', 'stand-in:7b', '--host', server.url, '--effort', 'quick', '--skip', 'hypothesize'];
    const words = ['--import', 'tsx', 'bench/ranking/eval.ts', join(folder, 'cases.jsonl'), ...places, ...model];
    const run = await start(process.execPath, words, { cwd: installDirectory }).ended;
    expect(run.code, run.stderr).toBe(0);
    expect(run.stdout).toMatch(/^\| agents.*\| 1\.000 \|/m);
    expect(server.requests.some(({ schema }) => schema?.properties.picks)).toBe(true);
    expect(server.requests.some(({ prompt }) => prompt.includes('how it could cause the bug'))).toBe(false);
  });
});

describe("the evaluation's files", () => {
  test.each(['acme/shop/.git', 'shop/.git', 'acme+shop/objects', 'shop.git/objects', 'acme__shop/repo/.git'])(
    'a clone is found by %s',
    (marker) => {
      const repos = temporaryFolder({ [`${marker}/file`]: '' });
      expect(findClone(repos, 'acme/shop')).toBe(join(repos, marker, '..'));
      expect(() => findClone(repos, 'acme/till')).toThrow(/has no clone of acme\/till/);
    },
  );

  test('a bad case is refused with its line', async () => {
    const folder = temporaryFolder({
      'cases.jsonl': `${JSON.stringify(caseAt('good', 'abcdef0'))}\r\n{"id": "bad"}\n`,
    });
    await expect(readCases(join(folder, 'cases.jsonl'))).rejects.toThrow(/line 2 is not a case/);
  });

  test('a folder of cases is read, and one that lists lines is hit by a range in code and by any place elsewhere', async () => {
    const changed = [
      { file: 'Cart.kt', lines: [7] },
      { file: 'cart.xml', lines: [90] },
    ];
    const line = JSON.stringify({ id: 'a', repo: 'a/b', commit: 'abcdef0', title: '', body: '', changed });
    const [entry] = await readCases(temporaryFolder({ 'one.jsonl': line, 'notes.md': 'No case' }));
    const rankOf = (file: string, startLine: number) =>
      resultOf(entry!, { methods: [{ file, name: 'add', startLine, endLine: startLine + 2 }], files: [file] }).rank;
    expect([rankOf('Cart.kt', 5), rankOf('Cart.kt', 8), rankOf('cart.xml', 1)]).toEqual([1, undefined, 1]);
  });

  test('a run that was cut off in the middle of a line resumes', async () => {
    const run = join(temporaryFolder(), 'run.jsonl');
    const [first, second] = ['first', 'second'].map((id) => resultOf(caseAt(id, ''), { methods: [], files: [file] }));
    await addToRun(run, first!);
    appendFileSync(run, '\n{"id": "seco');
    await addToRun(run, second!);
    expect(await readRun(run)).toEqual([first, second]);
  });

  test('a model is asked each prompt once', async () => {
    const asked: string[] = [];
    const complete = async ({ prompt }: { prompt: string }) => {
      return { text: `reply ${asked.push(prompt)}`, promptTokens: 1, outputTokens: 1, truncated: false };
    };
    const model = { name: 'scripted', fingerprint: '1', contextTokens: 1000, complete };
    const { large } = withCachedReplies({ large: model, small: model, concurrency: 1 }, temporaryFolder());
    const ask = async (prompt: string) =>
      (await large.complete({ task: '', prompt, maxOutputTokens: 9, temperature: 0 })).text;
    expect([await ask('one'), await ask('two'), await ask('one')]).toEqual(['reply 1', 'reply 2', 'reply 1']);
  });
});
