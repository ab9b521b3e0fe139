import { describe, expect, test } from 'vitest';
import { openHistory } from '../../src/codebase/history/history';
import { indexFolder, indexInline } from '../support/codebase';
import { describeWith } from '../support/programs';
import { candidateNamed, favouredBy, featureOf, methodNamed } from './rank';
import { gitRequirements, newRepository } from './repository';
import { indexShop, SHOP, TRACE } from './shop';

const PASTED = 'This looks wrong:\n```\nreturn amount + amount*ratePercent/100;\n```';
const WRAPPED = `java.lang.IllegalStateException
\tat shop.Cart.checkout(Cart.java:8)
Caused by: java.lang.ArithmeticException
\tat shop.Tax.apply(Tax.java:5)`;
const NULL_FROM_STORE = 'Cannot invoke "Object.toString()" because the return value of "shop.Store.load()" is null';

describe('a feature favours the methods that it is about, and no others', () => {
  test.each([
    ['proseInName', 'No welcome letters', ['Mailer.sendWelcomeLetter']],
    ['proseInDoc', 'Newcomers are ignored', ['Mailer.sendWelcomeLetter']],
    ['titleInPath', 'The disk is full', ['DiskStore.load']],
    ['compoundsInFile', 'A stale lock file stays', ['Mailer.sendWelcomeLetter', 'Mailer.purge']],
    ['titleWordsTogether', 'The file is left with a stale lock', ['Mailer.sendWelcomeLetter', 'Mailer.purge']],
    ['sharedLiterals', 'It is off by 100 or by 1000', ['Tax.apply']],
    ['prosePhrases', 'A stale lock file stays', ['Mailer.sendWelcomeLetter']],
    ['identifiersInBody', 'lockFile is wrong', ['Mailer.sendWelcomeLetter']],
    ['pastedLines', PASTED, ['Tax.apply']],
    ['branches', 'Anything', ['Cart.checkout']],
    ['frameNearness', TRACE, ['Cart.total', 'Cart.checkout']],
    ['slipNearness', TRACE.replace('Arithmetic', 'IllegalState'), []],
    ['calledOnFrameLine', TRACE, ['Tax.apply', 'EmptyCartException.<init>']],
    ['methodNamedEarly', 'Tax.apply is wrong\n\nUnlike Cart.total.', ['Tax.apply', 'Cart.total']],
    ['classInTitle', 'DiskStore is slow\n\nUnlike the EmptyCartException.', ['DiskStore.load']],
    ['pointedAt', 'See Tax.java:8 for the cause', ['Tax.configure']],
    ['message', '10:00:01 WARN Changed the rate of tax to 210', ['Tax.configure']],
    ['isBystanderFrame', WRAPPED, ['Cart.checkout']],
    ['behindNull', NULL_FROM_STORE, ['Blocks.read']],
    ['signatureWritten', 'configure(String) and apply(long) are slow', ['Tax.configure']],
    ['throwsReported', 'I get an EmptyCartException', ['Cart.checkout']],
    ['testMethodFits', 'Data is lost in a power outage', ['Blocks.read']],
  ])('%s', async (feature, report, expected) => {
    expect(await favouredBy(feature, await indexShop(), report)).toEqual(expected);
  });
});

test.each([
  ['src/main/java/com/example/demo', ['Tour.show']],
  ['src/main/java/shop', ['Tour.show']],
])('code in %s is the product, and only its samples are side code', async (folder, expected) => {
  const classes = ['Cart', 'Till', 'Tax', 'Shelf'].map((name) => [
    `${folder}/${name}.java`,
    `class ${name} { void run() {} }`,
  ]);
  const codebase = await indexInline({
    ...Object.fromEntries(classes),
    'samples/Tour.java': 'class Tour { void show() {} }',
  });
  expect(await favouredBy('isSideCode', codebase, 'Anything')).toEqual(expected);
});

test('a log line counts for more when it is all that the report says', async () => {
  const line = '10:00:01 WARN Changed the rate of tax to 210';
  const story = 'Newcomers get no welcome letter since the mailer purges the outbox, where a stale lock file stays.';
  const strength = async (report: string) => {
    const codebase = await indexShop();
    return (await featureOf('bareMessage', codebase, report)).feature(methodNamed(codebase, 'Tax.configure'));
  };
  expect(await strength(line)).toBeGreaterThan(1.5 * (await strength(`${story}\n\n${line}`)));
});

describe('the first reason', () => {
  test.each([
    [TRACE, 'Cart.total', 'top frame of the stack trace'],
    [TRACE, 'Cart.checkout', 'frame 2 of the stack trace'],
    [TRACE, 'Tax.apply', 'called by Cart.total'],
    ['Tax.apply is wrong', 'Tax.apply', 'named in the title'],
    [
      '10:00:01 WARN Changed the rate of tax to 210',
      'Tax.configure',
      'logs this message: "Changed the rate of tax to"',
    ],
    [PASTED, 'Tax.apply', 'the report quotes its code'],
    ['Newcomers wait', 'Mailer.sendWelcomeLetter', 'matches "Newcomers" in the report'],
    ['No welcome for newcomers', 'Tax.apply', 'nothing in the report points here directly'],
  ])('for %j, of %s, is %j', async (report, name, reason) => {
    expect((await candidateNamed(await indexShop(), report, name)).reasons[0]).toBe(reason);
  });
});

describeWith(gitRequirements, 'with history', () => {
  test('a commit that reads like the report speaks for the method that it changed', async () => {
    const { folder, roots, commit } = newRepository();
    const file = 'src/main/java/shop/Tax.java';
    commit('Start', SHOP);
    commit('Round invoices upwards', { [file]: SHOP[file]!.replace('/ 100', '/ 100 + 1') });
    const [codebase, history] = [await indexFolder(folder), await openHistory(roots)];
    const report = 'The amount on invoices is rounded upwards';
    expect(await favouredBy('methodLikestCommit', codebase, report, { history })).toEqual(['Tax.apply']);
    expect(await favouredBy('fileRecency', codebase, report, { history })).toEqual(['Tax.apply', 'Tax.configure']);
    const { reasons } = await candidateNamed(codebase, report, 'Tax.apply', { history });
    expect(reasons.join('; ')).toContain('commit: "Round invoices upwards"');
  });
});
