import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ModelFault } from '../../src/model/fault';
import { writeFiles } from '../support/paths';
import { lines } from './editor';
import { java, planOf, STRATEGIES, workspaceOf } from './team';

const SUMS = `class Sums {
    int add(int a, int b) {
        return a - b;
    }

    int twice(int a) {
        return a * 3;
    }
}
`;
const FILES = {
  'src/main/java/Sums.java': SUMS,
  'src/main/java/Cart.java': 'class Cart {\n    int total() {\n        return new Sums().add(1, 1);\n    }\n}\n',
  'src/main/java/Other.java': 'class Other {\n    int one() {\n        return 1;\n    }\n}\n',
  'src/test/java/SumsTest.java':
    'class SumsTest {\n    void adds() {\n        assert new Cart().total() == 3;\n    }\n}\n',
  'pom.xml': '<project/>',
};
const add = (result: string) => java(`int add(int a, int b) {\n    return ${result};\n}`);
const ADD = `The sign is wrong.\n${add('a + b')}`;
const TWICE = `The factor is wrong.\n${java('int twice(int a) {\n    return a * 2;\n}')}`;
const target = { file: 'src/main/java/Sums.java' };
const verdict = (decision: string, reasoning = 'Not yet.') => ({ decision, reasoning });

const { fix, suspect, folder } = await workspaceOf(FILES);

test('a suspect becomes a patch, and nothing is written', async () => {
  const hypothesis = { text: 'It subtracts.', category: 'high' as const, confidence: 1, suspectLines: [3] };
  const request = { report: 'Totals are low. {{code}}', suspect: { ...suspect('Cart.total', 'Sums.add'), hypothesis } };
  const repair = await fix(request, { 'repair/specialist': ADD });
  expect(repair).toMatchObject({
    status: 'unverified',
    changes: [{ ...target, before: SUMS, after: SUMS.replace('a - b', 'a + b') }],
    rounds: [{ team: [{ status: 'done', report: 'The sign is wrong.' }], verdict: { accepted: true } }],
    usage: { calls: 4 },
  });
  expect(repair.patch).toContain('-        return a - b;\n+        return a + b;\n');
  for (const told of [
    'Totals are low. {{code}}',
    'It subtracts.',
    'Cart.total -> Sums.add',
    'Suspect line: return a - b;',
  ]) {
    expect(repair.promptsOf('analyse')[0]).toContain(told);
  }
  expect(readFileSync(join(folder, target.file), 'utf8')).toBe(SUMS);
});

test('the analysis, the team, each report and the verdict go out as they come', async () => {
  const { updates } = await fix({ target }, { 'repair/specialist': ADD });
  const seen = updates.map(({ analysis, rounds: [round] }) =>
    round?.verdict ? 'verdict' : (round?.team[0].status ?? analysis?.complexity),
  );
  expect([...new Set(seen)]).toEqual([undefined, 'simple', 'waiting', 'working', 'done', 'verdict']);
});

describe('the team', () => {
  test.each([
    ['simple', 1],
    ['moderate', 3],
    ['complex', 5],
  ])('for a %s problem has at most %i', async (complexity, size) => {
    const { rounds } = await fix(
      { target },
      {
        'repair/analyse': { problem: 'Several.', complexity },
        'repair/plan': planOf('All at once.', ...[...'ABCDEFG'].map((role): [string, number] => [role, 1])),
        'repair/specialist': [ADD, 'All is well. NO CHANGE'],
      },
    );
    expect(rounds[0].team.map(({ status }) => status)).toEqual(Array(size).fill('done'));
  });

  test('has no place for one without a real line of its own', async () => {
    const lines = ['3', '`return a*3;`', 'return a * 3;', 'assert add(1, 1) == 2;', '', 'return a - b;'];
    const teamWith = async (chosen: string[]) => {
      const { strategy, specialists } = planOf('Many hands.', ...'ABCDE');
      const { rounds } = await fix(
        { target },
        {
          'repair/analyse': { problem: 'Several.', complexity: 'complex' },
          'repair/plan': {
            strategy,
            specialists: specialists.map((each, place) => ({ ...each, line: chosen[place] })),
          },
          'repair/specialist': [ADD, 'NO CHANGE'],
        },
      );
      return rounds[0].team.map(({ role }) => role).join('');
    };
    expect(await teamWith(lines)).toBe('AB');
    expect(await teamWith(lines.slice(1))).toBe('AE');
  });

  test("works in the leader's order, each under its own prompt and on the last one's draft", async () => {
    const repair = await fix(
      { target },
      {
        'repair/analyse': { problem: 'Two faults.', complexity: 'moderate' },
        'repair/plan': planOf('One by one.', ['Factor sage', 2], ['Sign sage', 1]),
        'repair/specialist': ({ prompt }) => (prompt.includes('Instructions for the Sign sage') ? ADD : TWICE),
      },
    );
    expect(repair.rounds[0].team.map(({ role }) => role)).toEqual(['Sign sage', 'Factor sage']);
    expect(repair.promptsOf('specialist')[1]).toMatch(/return a \+ b;[^]*Sign sage: The sign is wrong/);
    expect(repair.changes[0].after).toBe(SUMS.replace('a - b', 'a + b').replace('* 3', '* 2'));
  });

  test("a specialist who only copies a colleague's work is not asked again", async () => {
    const repair = await fix(
      { target },
      {
        'repair/analyse': { problem: 'Two faults.', complexity: 'moderate' },
        'repair/plan': planOf('One by one.', 'A', 'B'),
        'repair/specialist': ADD,
      },
    );
    expect(repair.promptsOf('specialist')).toHaveLength(2);
    expect(repair.rounds[0].team.map(({ status }) => status)).toEqual(['done', 'done']);
  });
});

describe('after a rejected round', () => {
  test.each([
    ['discard', SUMS.replace('a - b', 'a + b')],
    ['improve', SUMS.replace('a - b', 'a + b').replace('* 3', '* 2')],
  ])('the leader plans again, and may %s the draft', async (decision, after) => {
    const repair = await fix(
      { target },
      {
        'repair/specialist': [TWICE, ADD],
        'repair/judge': [verdict(decision, 'It still subtracts.'), verdict('accept')],
      },
    );
    expect(repair.rounds.map(({ strategy }) => strategy)).toEqual(STRATEGIES.slice(0, 2));
    expect(repair.promptsOf('plan')[1]).toMatch(/Round 1: Correct the operator[^]*It still subtracts/);
    expect(repair.changes[0].after).toBe(after);
  });

  test('a draft that the leader called right but short stands if nothing better follows', async () => {
    const repair = await fix(
      { target },
      { 'repair/specialist': [ADD, TWICE], 'repair/judge': [verdict('improve'), verdict('discard')] },
    );
    expect(repair).toMatchObject({ status: 'unverified', reason: expect.stringContaining('did not accept') });
    expect(repair.changes[0].after).toBe(SUMS.replace('a - b', 'a + b'));
  });

  test('a draft that the budget leaves no call to judge is offered with that doubt', async () => {
    const repair = await fix({ target, budget: { calls: 3 } }, { 'repair/specialist': ADD });
    expect(repair).toMatchObject({ status: 'unverified', reason: expect.stringMatching(/did not accept.*budget/) });
    expect(repair.changes[0].after).toBe(SUMS.replace('a - b', 'a + b'));
  });

  test('a repeated strategy is sent back, also in other words', async () => {
    const plans = [STRATEGIES[0], 'correcting an operator', STRATEGIES[1]].map((strategy) => planOf(strategy, 'A'));
    const repair = await fix(
      { target },
      {
        'repair/plan': plans,
        'repair/specialist': [TWICE, ADD],
        'repair/judge': [verdict('discard'), verdict('accept')],
      },
    );
    expect(repair.rounds.map(({ strategy }) => strategy)).toEqual(STRATEGIES.slice(0, 2));
    expect(repair.promptsOf('plan')[2]).toContain('That has already failed');
  });

  test('a leader that can only repeat itself fails', async () => {
    const repair = await fix(
      { target },
      { 'repair/plan': planOf('Same.', 'A'), 'repair/specialist': ADD, 'repair/judge': verdict('discard') },
    );
    expect(repair).toMatchObject({
      status: 'failed',
      reason: expect.stringContaining('no new strategy'),
      rounds: [{}],
    });
  });

  test('three rounds of five are the limit, and failure keeps what was tried', async () => {
    const repair = await fix(
      { target },
      {
        'repair/analyse': { problem: 'Many.', complexity: 'complex' },
        'repair/plan': [...STRATEGIES, 'A fourth way.'].map((strategy) => planOf(strategy, ...'ABCDE')),
        'repair/specialist': ({ prompt }) => (prompt.includes('a - b') ? ADD : 'NO CHANGE'),
        'repair/judge': verdict('discard', 'Wrong again.'),
      },
    );
    expect(repair).toMatchObject({ status: 'failed', changes: [], patch: '' });
    expect(repair.reason).toBe('No fix was found in 3 rounds. The last verdict: Wrong again.');
    expect(repair.rounds.map(({ team }) => team.length)).toEqual([5, 5, 5]);
  });
});

describe('an edit', () => {
  const request = { suspect: suspect('SumsTest.adds', 'Cart.total', 'Sums.add') };
  const replace = (file: string, from: string) => `File: ${file}\n<<<<<<< SEARCH\n${from}\n=======\n\n>>>>>>> REPLACE`;

  test('may span the files of the chain', async () => {
    const total = java('int total() {\n    return new Sums().add(1, 2);\n}');
    const { changes } = await fix(request, { 'repair/specialist': `${total}\n${ADD}` });
    expect(changes.map(({ file }) => file)).toEqual([target.file, 'src/main/java/Cart.java']);
  });

  test.each([
    java('void adds() {}', 'src/test/java/SumsTest.java'),
    java('int one() { return 2; }', 'Other.java'),
    java('int add(int a, int b) { return 0; }', '../Sums.java'),
    java('class Other { int one() { return 2; } }'),
    replace('pom.xml', '<project/>'),
  ])('aimed outside them is refused whole and goes back as feedback: %j', async (outside) => {
    const repair = await fix(request, { 'repair/specialist': [`${TWICE}\n${outside}`, ADD] });
    expect(repair.promptsOf('specialist')[1]).toMatch(/not applied\. \S+ may not be edited/);
    expect(repair.changes).toEqual([{ ...target, before: SUMS, after: SUMS.replace('a - b', 'a + b') }]);
  });

  test.each([
    ['adds a parse error', add('a + '), /does not parse at line 3/],
    ['changes only a comment', add('a - b /* fixed */'), /same as before/],
    ['is no code', 'Try turning it off and on.', /no complete method/],
  ])('that %s is never accepted', async (_, reply, why) => {
    const { status, rounds, promptsOf } = await fix({ target }, { 'repair/specialist': reply });
    expect([status, promptsOf('judge')]).toEqual(['failed', []]);
    expect(rounds[0].team[0]).toMatchObject({ status: 'failed', report: expect.stringMatching(why) });
  });
});

test('a cancel stops the work and keeps what was found', async () => {
  const cancel = new AbortController();
  const never = () => new Promise<string>(() => setImmediate(() => cancel.abort()));
  const repair = await fix({ target }, { 'repair/specialist': never }, { signal: cancel.signal });
  expect(repair).toMatchObject({ status: 'stopped', patch: '', rounds: [{ strategy: STRATEGIES[0] }] });
  expect(repair.promptsOf('specialist')).toHaveLength(1);
});

test('a spent budget and a failing model are failures with their reason', async () => {
  const spent = await fix({ target, budget: { calls: 3 } }, { 'repair/specialist': 'No idea.' });
  expect(spent).toMatchObject({
    status: 'failed',
    usage: { calls: 3 },
    reason: expect.stringContaining('budget of 3 calls'),
  });
  const broken = await fix({ target }, { 'repair/analyse': new ModelFault('out-of-memory', 'Out of memory.') });
  expect(broken).toMatchObject({ status: 'failed', reason: 'Out of memory.' });
});

test('a file that changed meanwhile makes the patch stale', async () => {
  const workspace = await workspaceOf(FILES);
  const meddle = () => (writeFiles(workspace.folder, { [target.file]: `// Mine.\n${SUMS}` }), ADD);
  expect(await workspace.fix({ target }, { 'repair/specialist': meddle })).toMatchObject({
    status: 'failed',
    patch: '',
    reason: expect.stringContaining('Sums.java changed while'),
  });
});

test.each(['\r\n', '\r'])('line ends of %j are kept', async (end) => {
  const before = SUMS.replaceAll('\n', end);
  const workspace = await workspaceOf({ [target.file]: before });
  const { changes } = await workspace.fix({ target }, { 'repair/specialist': ADD });
  expect(changes).toEqual([{ ...target, before, after: before.replace('a - b', 'a + b') }]);
});

test.each([
  [{ target: { file: 'src/test/java/SumsTest.java' } }, /is a test/],
  [{ suspect: suspect('SumsTest.adds') }, /is a test/],
  [{ target: { file: 'pom.xml' } }, /never build files/],
  [{ target: { file: '../Elsewhere.java' } }, /not among the workspace's/],
  [{ suspect: { ...suspect('Sums.add'), id: 'gone', name: 'Sums.gone' } }, /no longer in/],
  [{ target, check: { command: ' ' } }, /command is empty/],
  [{ report: 'It is wrong.' }, /nothing to fix/],
])('bad input is refused: %#', async (request, why) => {
  await expect(fix(request, {})).rejects.toMatchObject({ kind: 'input', message: expect.stringMatching(why) });
});

describe('in a small context', async () => {
  const filler = (n: number) => `    int filler${n}(int value) {\n        return value * ${n} + 1;\n    }\n`;
  const body = Array.from({ length: 300 }, (_, n) => `        total += ${n};\n`).join('');
  const fillers = Array.from({ length: 200 }, (_, n) => filler(n)).join('');
  const big = await workspaceOf({
    'Big.java': `class Big {\n    int total;\n${fillers}    void sum() {\n${body}    }\n}\n`,
  });
  const options = { contextTokens: 2048 };

  test('a long file and a long report are shortened, with the gaps marked', async () => {
    const request = { report: `Start. ${'日志 '.repeat(9000)} End.`, suspect: big.suspect('Big.filler150') };
    const repair = await big.fix(request, { 'repair/specialist': java(filler(150).replace('+ 1', '+ 2')) }, options);
    expect(repair.status).toBe('unverified');
    expect(repair.promptsOf('specialist')[0]).toMatch(
      /Start\.[^]*left out[^]*End\.[^]*int total;[^]*lines are left out[^]*\* 150/,
    );
  });

  test('one that has no room for any code is reported', async () => {
    const repair = await big.fix({ suspect: big.suspect('Big.sum') }, {}, { contextTokens: 512 });
    expect(repair).toMatchObject({ status: 'failed', reason: expect.stringContaining('Raise the context size') });
  });

  test('a method that was shown only in part is changed by lines, never replaced', async () => {
    const replies = [
      java('void sum() {\n    total = 1;\n}'),
      '<<<<<<< SEARCH\ntotal += 250;\n=======\ntotal -= 250;\n>>>>>>> REPLACE',
    ];
    const repair = await big.fix(
      { target: { file: 'Big.java', startLine: 854 } },
      { 'repair/specialist': replies },
      options,
    );
    expect(repair.promptsOf('specialist')[1]).toMatch(/selected[^]*total \+= 250;[^]*not seen all of sum[^]*SEARCH/);
    expect(repair.patch).toContain('-        total += 250;\n+        total -= 250;\n');
  });
});

describe('a resource', () => {
  const SETTINGS = 'shop:\n  limit: 10\n  rebate:\n  percent: 5\n';
  const FILE = 'src/main/resources/application.yml';
  const indented = lines('rebate:\npercent: 5', 'rebate:\n  percent: 5');

  async function setUp() {
    const own = await workspaceOf({ [FILE]: SETTINGS, 'src/main/java/Sums.java': SUMS });
    return { ...own, setting: own.index.codebase.file(FILE)!.methods[0].name };
  }

  test('is edited by lines when it is the suspect, and its indentation counts', async () => {
    const { fix, suspect, setting } = await setUp();
    const repair = await fix({ suspect: suspect('Sums.add', setting) }, { 'repair/specialist': indented });
    expect(repair.promptsOf('specialist')[0]).toMatch(/```yml\nshop:[^]*<<<<<<< SEARCH/);
    expect(repair.changes).toMatchObject([{ file: FILE, after: SETTINGS.replace('  percent', '    percent') }]);
  });

  test('is out of reach when it only lies on the chain', async () => {
    const { fix, suspect, setting } = await setUp();
    const reply = `File: ${FILE}\n${indented}`;
    const repair = await fix({ suspect: suspect(setting, 'Sums.add') }, { 'repair/specialist': reply });
    expect(repair.rounds[0].team[0].report).toContain('may not be edited');
  });
});
