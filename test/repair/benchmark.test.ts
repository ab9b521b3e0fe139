import { expect, test } from 'vitest';
import { ARMS } from '../../bench/repair/arms';
import { score } from '../../bench/repair/cases';
import { recordedModel } from '../../bench/repair/recorded-model';
import { temporaryFolder } from '../support/paths';
import { installDirectory } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';
import { scriptedModel, scriptedModels } from '../support/scripted-model';
import { java, prompts, WILLING_LEADER, workspaceOf } from './team';

const solution = (result: string) => `class Solution {\n  int one() {\n    return ${result};\n  }\n}\n`;

test('of the arms, only those that retry profit from a second reply', async () => {
  const { index, roots } = await workspaceOf({ 'Solution.java': solution('0') });
  const request = { target: { file: 'Solution.java' }, check: { command: 'exit 0' }, models: {} };
  const proposed = [];
  for (const arm of Object.values(ARMS)) {
    const replies = ['No idea.', java(solution('1'))];
    const models = scriptedModels({
      ...WILLING_LEADER,
      'repair/specialist': replies,
      '../bench/repair/single-agent': replies,
    });
    proposed.push((await arm({ request, codebase: index.codebase, roots, installDirectory, prompts, models })).code);
  }
  expect(proposed).toEqual([undefined, solution('1'), solution('1')]);
});

test('a second run replays the replies of the first, also two to the same request', async () => {
  const folder = temporaryFolder();
  const model = scriptedModel({ edit: ['first', 'second', 'never asked'] });
  const request = { task: 'edit', prompt: 'Fix it.', maxOutputTokens: 9, temperature: 1 };
  for (const run of ['one', 'two']) {
    const recorded = recordedModel(model, folder, `${folder}/${run}.txt`);
    expect([await recorded.complete(request), await recorded.complete(request)]).toMatchObject([
      { text: 'first' },
      { text: 'second' },
    ]);
  }
});

describeWith([{ present: findProgram('javac'), otherwise: 'javac is not on PATH: install a JDK.' }], 'scoring', () => {
  const check =
    'class Main { public static void main(String[] a) { System.out.println(new Solution().one() == 1 ? "OK" : "no"); } }';
  test.each([
    ['1', 'fixed'],
    ['2', 'compiles'],
    ['one', 'broken'],
  ])('a solution that returns %s is %s', (result, outcome) => {
    expect(score({ check }, solution(result))).toBe(outcome);
  });
});
