import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rehearse } from '../../src/ranking/rehearse';
import { indexInline } from '../support/codebase';
import { candidateNamed, methodNamed, namesRanked, rank } from './rank';
import { indexShop, SHOP, TRACE } from './shop';

async function chainTo(name: string, report: string) {
  const { chain } = await candidateNamed(await indexShop(), report, name);
  return chain?.map((step) => `${step.via ?? 'from'} ${step.name}:${step.line}`);
}

describe('chains', () => {
  test('lead from a frame through an interface', async () => {
    expect(await chainTo('Blocks.read', TRACE)).toEqual([
      'from Cart.total:4',
      'call Store.load:3',
      'override DiskStore.load:3',
      'call Blocks.read:3',
    ]);
  });

  test('lead down the trace to a frame, and end at its line', async () => {
    expect(await chainTo('Cart.total', TRACE)).toEqual(['from Cart.checkout:8', 'call Cart.total:5']);
  });

  test('lead from a named method to its caller, and to the writer of its field', async () => {
    expect(await chainTo('Cart.total', 'Tax.apply is wrong')).toEqual(['from Tax.apply:4', 'caller Cart.total:5']);
    expect(await chainTo('Tax.configure', 'Tax.apply is wrong')).toEqual(['from Tax.apply:4', 'field Tax.configure:8']);
  });

  test('are absent where the graph has no way', async () => {
    expect(await chainTo('Mailer.purge', TRACE)).toBeUndefined();
  });
});

describe('what is listed', () => {
  const failure = 'java.lang.AssertionError\n\tat shop.BlocksTest.survivesPowerOutage(BlocksTest.java:3)';

  test('a test is evidence for the code that it calls, and a suspect only on request', async () => {
    const names = await namesRanked(await indexShop(), failure);
    expect(names[0]).toBe('Blocks.read');
    expect(names).not.toContain('BlocksTest.survivesPowerOutage');
    const withTests = await namesRanked(await indexShop(), failure, { includeTests: true });
    expect(withTests.slice(0, 2)).toContain('BlocksTest.survivesPowerOutage');
  });

  test('a method and its anonymous class take one place, which goes to the one on the trace', async () => {
    const listed = async (report: string) =>
      (await namesRanked(await indexShop(), report)).filter((name) => /later|run/.test(name));
    expect(await listed(TRACE)).toEqual(['Cart.later']);
    expect(await listed('java.lang.NullPointerException\n\tat shop.Cart$1.run(Cart.java:13)')).toEqual(['Cart$1.run']);
  });

  test('a long list goes on past the shortlist, with scores that never rise', async () => {
    const methods = Array.from({ length: 900 }, (_, index) => `void step${index}() {}`);
    const codebase = await indexInline({ ...SHOP, 'Steps.java': `class Steps {\n${methods.join('\n')}\n}` });
    const ranking = await rank(codebase, TRACE);
    const candidates = await ranking.top(2000);
    expect(new Set(candidates.map(({ id }) => id)).size).toBe(911);
    expect(candidates.every(({ score }, place) => score <= (candidates[place - 1]?.score ?? 1))).toBe(true);
    expect(await ranking.candidate(candidates.at(-1)!)).toEqual(candidates.at(-1));
  });

  test('a method that is gone is no longer suspected', async () => {
    const codebase = await indexShop();
    const gone = { ...methodNamed(codebase, 'Tax.apply'), id: 'gone' };
    expect(await (await rank(codebase, TRACE)).candidate(gone)).toMatchObject({ id: 'gone', score: 0 });
  });
});

describe('when nothing matches', () => {
  test.each(['Sourdough will not rise in winter', '???', 'Die Sonne scheint heute nicht'])('%j', async (report) => {
    const ranking = await rank(await indexShop(), report);
    expect([ranking.match, await ranking.top(10), ranking.files(10)]).toEqual(['none', [], []]);
    expect(ranking.warnings).toEqual([expect.stringMatching(/^Nothing in the report matches/)]);
  });

  test('a stray word or two give a list that is called weak', async () => {
    const report = 'My sourdough loaf will not rise in winter, whatever flour, oven, yeast or age of starter I store';
    const ranking = await rank(await indexShop(), report);
    expect(ranking.match).toBe('weak');
    expect((await ranking.top(1))[0]!.score).toBeLessThan(0.5);
  });

  test('everyday words that stand only in comments give a list that is called weak', async () => {
    const methods = Array.from({ length: 60 }, (_, index) => `/** Rises slowly in winter. */ void step${index}() {}`);
    const codebase = await indexInline({ 'Steps.java': `class Steps {\n${methods.join('\n')}\n}` });
    expect((await rank(codebase, 'My bread rises slowly in winter')).match).toBe('weak');
  });

  test('a workspace of tests alone says how to rank them', async () => {
    const codebase = await indexInline({ 'src/test/java/CartTest.java': 'class CartTest { void total() {} }' });
    const ranking = await rank(codebase, 'CartTest.total fails');
    expect(ranking.match).toBe('none');
    expect(ranking.warnings.join(' ')).toMatch(/test code/);
  });
});

test("a model's rewrite lifts what it speaks of, and cannot unseat the evidence", async () => {
  const codebase = await indexShop();
  const extraQuery = 'purge the mailer by age';
  const plain = await candidateNamed(codebase, TRACE, 'Mailer.purge');
  const nudged = await candidateNamed(codebase, TRACE, 'Mailer.purge', { extraQuery });
  expect(nudged.score / plain.score).toBeGreaterThan(1.2);
  expect(nudged.score / plain.score).toBeLessThan(2);
  expect((await namesRanked(codebase, TRACE, { extraQuery }))[0]).toBe('Cart.total');
});

test('a rehearsal leaves the next ranking as it would have been, and needs no methods', async () => {
  const [plain, rehearsed] = [await indexInline(SHOP), await indexInline(SHOP)];
  await rehearse(rehearsed);
  expect(await (await rank(rehearsed, TRACE)).top(20)).toEqual(await (await rank(plain, TRACE)).top(20));
  await expect(rehearse(await indexInline({ 'Empty.java': 'class Empty {}' }))).resolves.toBeUndefined();
});

test('any text gives chances from 0 to 1, each with a reason', async () => {
  const codebase = await indexShop();
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom(TRACE, 'Tax.apply()', 'constructor', '```', 'cart'),
  );
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    for (const { score, reasons } of await (await rank(codebase, ['Broken', ...pieces].join('\n'))).top(5)) {
      expect(score > 0 && score <= 1 && reasons.length > 0).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
