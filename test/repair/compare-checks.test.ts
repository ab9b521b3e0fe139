import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkResultOf } from '../../src/repair/check/check-result';
import { compareChecks } from '../../src/repair/check/compare-checks';
import { excerptOf, readFailures } from '../../src/running/results/printed-results';
import { sampleReports } from '../support/paths';

/** "ok" passes, "timeout" runs into the limit, and other output comes with the exit code 1 unless it has its own. */
function statusOf(before, after, code = '') {
  const result = (run) => {
    const {
      output = '',
      exitCode = output === 'ok' ? 0 : 1,
      tests = [],
    } = typeof run === 'string' ? { output: run } : run;
    return checkResultOf({ exitCode, timedOut: output === 'timeout', output, tests }, 1);
  };
  const [original, draft] = ['', code].map((text) => new Map([['src/Cart.java', text]]));
  return compareChecks(result(before), result(after), { original, draft }).status;
}

let run = 0;
const RUNNERS: Record<string, (failing: string[]) => string[]> = {
  'Surefire 3': (failing) => [
    `[ERROR] Tests run: 5, Failures: ${failing.length}, Errors: 0, Skipped: 0, Time elapsed: 0.${run++} s <<< FAILURE! -- in shop.CartTest`,
    ...failing.map(
      (name) =>
        `[ERROR] shop.CartTest.${name} -- Time elapsed: 0.0${run++} s <<< FAILURE!\nAssertionFailedError: ${run}`,
    ),
    `[ERROR] Tests run: 5, Failures: ${failing.length}, Errors: 0, Skipped: 0`,
    '[ERROR] Failed to execute goal maven-surefire-plugin: There are test failures.',
  ],
  'Surefire 2': (failing) => failing.map((name) => `${name}(shop.CartTest)  Time elapsed: 0.${run++} sec  <<< ERROR!`),
  Gradle: (failing) => [
    '> Task :test FAILED',
    ...failing.map((name) => `CartTest > ${name}() FAILED\n    AssertionFailedError at CartTest.java:${run++}`),
    `5 tests completed, ${failing.length} failed\nFAILURE: Build failed with an exception.\nBUILD FAILED in ${run++}s`,
  ],
  'JUnit 4': (failing) => failing.map((name, index) => `${index + 1}) ${name}(shop.CartTest)`),
  'JUnit 5': (failing) =>
    failing.map((name) => `    MethodSource [className = 'shop.CartTest', methodName = '${name}', x = '']`),
  TAP: (failing) => failing.map((name, index) => `not ok ${index} - ${name}`),
  'a script with FAIL first': (failing) => [
    ...failing.map((name) => `FAIL ${name}: got ${run++}`),
    `FAILED: ${failing.length} of 5`,
  ],
  'a script with FAILED last': (failing) => [
    ...failing.map((name) => `${name} ... FAILED`),
    `${failing.length} tests FAILED`,
  ],
  'a script of no known form': (failing) => [
    ...failing.map((name) => `12:00:${10 + (run++ % 40)} wrong result in ${name} (${run++} ms)`),
    `${failing.length} checks failed`,
  ],
};

test.each(Object.entries(RUNNERS))('failures are compared by name in the output of %s', (_, print) => {
  const compare = (before: string[], after: string[]) => statusOf(print(before).join('\n'), print(after).join('\n'));
  expect(compare(['total1', 'total2'], ['total2'])).toBe('verified');
  expect(compare(['total1', 'total2'], ['total1', 'total2'])).toBe('failed');
  expect(compare(['total1', 'total2'], ['total3'])).toBe('failed');
  expect(compare(['total1'], ['total1', 'total2'])).toBe('failed');
});

const error = (file: string, line: number, message = 'cannot find symbol') =>
  `src/${file}.java:${line}: error: ${message}\n`;
const crash = (message: string) => `Exception in thread "main" java.lang.AssertionError: ${message}`;

test.each([
  ['a failure that went away', 'anything', 'ok', 'verified'],
  ['a hang that went away', 'timeout', 'ok', 'verified'],
  ['no failure to begin with', 'ok', 'ok', 'unverified'],
  ['a check that broke', 'ok', '', 'failed'],
  ['a check that fails silently as before', '', '', 'failed'],
  ['a new hang', 'FAIL a', 'timeout', 'failed'],
  ['a failure that gave way to an unexplained one', 'FAIL a', 'Killed', 'failed'],
  ['tests that no longer compile', 'FAIL a', error('Cart', 3), 'failed'],
  ['another crash', crash('example 1'), crash('example 2'), 'failed'],
  [
    'a count that is thrown',
    `FAIL a\nFAIL b\n${crash('2 tests failed')}`,
    `FAIL b\n${crash('1 tests failed')}`,
    'verified',
  ],
  ['numbered tests', 'test 1 failed\ntest 2 failed', 'test 2 failed', 'verified'],
  ["Maven's warnings", 'FAIL a\nFAIL b', '[WARNING] /shop/Cart.java:[3,9] deprecated\nFAIL b', 'verified'],
  ['tests that no longer run', 'FAIL a\nFAIL b\nTests run: 9', 'FAIL a\nTests run: 1', 'failed'],
  ['a compile error that only moved', error('Cart', 3), error('Cart', 4), 'failed'],
  ['one of two compile errors', error('Cart', 3) + error('Cart', 5), error('Cart', 5), 'failed'],
  ["a compile error left in someone else's file", error('Cart', 3) + error('Other', 5), error('Other', 5), 'verified'],
  ["Maven's compile errors", 'FAIL a', '[ERROR] C:\\shop\\Cart.java:[3,9] cannot find symbol', 'failed'],
])('%s', (_, before, after, status) => {
  expect(statusOf(before, after)).toBe(status);
});

const exits = (exitCode: number | null, output = '') => ({ exitCode, output });
/** A run that wrote JUnit XML. A name that starts with ! failed, and one with ? was skipped. */
const wrote = (exitCode: number, ...names: string[]) => ({
  exitCode,
  tests: names.map((name) => ({
    className: 'CartTest',
    name: name.replace(/^[!?]/, ''),
    outcome: { '!': 'failed', '?': 'skipped' }[name[0]] ?? 'passed',
  })),
});

test.each([
  'Tests run: 40, Failures: 1',
  '40 tests completed, 1 failed',
  '39 passed, 1 failed',
  '1 of 40 tests failed',
  '40 tests, 1 failure',
  'Ran 40 tests',
  'PASS b\nPASS c',
])('a run that said "%s" and now exits with 0 in silence shows nothing', (total) => {
  expect(statusOf(`FAIL a\n${total}`, exits(0))).toBe('unverified');
  expect(statusOf(`FAIL a\n${total}`, exits(0, 'Tests run: 0, Failures: 0'))).toBe('unverified');
  expect(statusOf(`FAIL a\n${total}`, exits(0, 'Tests run: 40, Failures: 0'))).toBe('verified');
  expect(statusOf(`FAIL a\n${total}`, exits(0, 'All tests passed.'))).toBe('verified');
});

test.each([': ', ' - ', ': expected '])('what follows "%s" is part of a name', (joint) => {
  const failing = (...names: string[]) => names.map((name) => `FAIL Cart${joint}${name}`).join('\n');
  expect(statusOf(failing('empty', 'three'), failing('two'))).toBe('failed');
  expect(statusOf(failing('1 item', '3 items'), failing('2 items'))).toBe('failed');
  expect(statusOf(failing('empty', 'three'), failing('three'))).toBe('verified');
});

test.each([
  ['a death before the second test', 'FAIL A\nFAIL B', exits(134, 'FAIL A'), 'unverified'],
  ['a death by a signal', 'FAIL A\nFAIL B', exits(null, 'FAIL A'), 'unverified'],
  ['a death that a script outlives', 'FAIL A\nFAIL B', 'FAIL A\nAborted (core dumped)', 'unverified'],
  ['a total that is no longer reached', 'FAIL A\nFAIL B\n2 failed', 'FAIL A', 'unverified'],
  ['an exit code that counts failures', exits(2, 'FAIL A\nFAIL B'), 'FAIL A', 'verified'],
  ['a failure with the exit code 0', 'FAIL A\nFAIL B', exits(0, 'FAIL A'), 'unverified'],
  ['a written failure that passes', wrote(1, '!a', 'b'), wrote(0, 'a', 'b'), 'verified'],
  ['one of two written failures', wrote(1, '!a', '!b'), wrote(1, 'a', '!b'), 'verified'],
  ['a written failure that is skipped', wrote(1, '!a', 'b'), wrote(0, '?a', 'b'), 'unverified'],
  ['a passing test that no longer runs', wrote(1, '!a', 'b'), wrote(0, 'a'), 'unverified'],
  ['no report any more', wrote(1, '!a', 'b'), exits(0, 'BUILD SUCCESS'), 'unverified'],
  ['a build that ignores failures', wrote(0, '!a'), wrote(0, 'a'), 'verified'],
  ['a new failure that the build ignores', wrote(0, '!a', 'b'), wrote(0, 'a', '!b'), 'failed'],
  ["Kotlin's compile errors", 'FAIL a\nFAIL b', 'FAIL a\ne: file:///shop/Cart.kt:3:9 Unresolved reference', 'failed'],
])('%s', (_, before, after, status) => {
  expect(statusOf(before, after)).toBe(status);
});

test('a patch that exits shows nothing in a check that never says what ran', () => {
  expect(statusOf('FAIL a', exits(0), 'System.exit(0);')).toBe('unverified');
  expect(statusOf('FAIL a', exits(0), 'return 0;')).toBe('verified');
});

test('a real Maven log names its failing test once', () => {
  const failures = readFailures(readFileSync(join(sampleReports, 'forms/23-maven-surefire.txt'), 'utf8'));
  expect(failures).toMatchObject([{ kind: 'test', name: 'com.example.depot.pricing.PriceCalculatorTest.tenPens' }]);
});

test('the excerpt of a long log holds its failures and its end', () => {
  const noise = Array(500).fill('[INFO] Downloading').join('\n');
  const excerpt = excerptOf(`${noise}\nCartTest > total() FAILED\n  expected 3\n${noise}\nBUILD FAILED`, 20);
  expect(excerpt).toMatch(/^\[\.\.\.\]\nCartTest > total\(\) FAILED\n {2}expected 3\n[^]*BUILD FAILED$/);
  expect(excerpt.split('\n')).toHaveLength(22);
});

test.each([
  'src/v2/Sums.java:12: error: cannot find symbol',
  '[ERROR] /home/u1/Sums.java:[12,7] cannot find symbol',
  'e: file:///home/u1/Sums.kt:12:7 Unresolved reference: c',
  'e: C:\\u1\\Sums.kt: (12, 7): Unresolved reference: c',
])('the line of a compile error is read from %s', (printed) => {
  expect(readFailures(printed)).toMatchObject([{ kind: 'compile', line: 12 }]);
});
