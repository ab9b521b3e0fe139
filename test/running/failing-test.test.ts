import { execSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { attachmentOf } from '../../src/protocol/attachments';
import { culprit } from '../support/command-line';
import { exampleWorkspace, installDirectory, temporaryFolder, writeFiles } from '../support/paths';
import { describeWith } from '../support/programs';
import { BUILD_MILLISECONDS, dependency, GRADLE, JUNIT_4, MAVEN, pom, QUICK_JVM } from './builds';

vi.setConfig({ testTimeout: BUILD_MILLISECONDS });
for (const name of ['MAVEN_OPTS', 'GRADLE_OPTS']) vi.stubEnv(name, QUICK_JVM);

const SIGNS = `package shop;
public class Signs {
  public static int of(int number) {
    if (number < 0) {
      return 1;
    }
    return positive(number);
  }
  static int positive(int number) { return number > 0 ? 1 : 0; }
  static int unused() { return 0; }
}`;
/** It needs a setting that only the build gives. */
const SIGNS_TEST = `package shop;
import org.junit.*;
public class SignsTest {
  @Before public void isSet() { Assume.assumeTrue(Boolean.getBoolean("shop.ready")); }
  @Test public void positive() { Assert.assertEquals(1, Signs.of(5) + Signs.of(0)); }
  @Test public void negative() {
    Assert.assertEquals(0, Signs.of(0));
    Assert.assertEquals(-1, Signs.of(-5));
  }
}`;
const SOURCES = { 'core/src/main/java/shop/Signs.java': SIGNS, 'app/src/test/java/shop/SignsTest.java': SIGNS_TEST };

const listing = (folder: string) => readdirSync(folder, { recursive: true }).sort();
const sharedCache = temporaryFolder();

function locate(folder: string, test: string, { cacheDirectory = sharedCache, stopAt = '' } = {}) {
  const stop = new AbortController();
  const onEvent = ({ message }) => stopAt && message?.startsWith(stopAt) && setImmediate(() => stop.abort());
  const engine = new Engine({ installDirectory, roots: [{ name: 'shop', path: folder }], cacheDirectory, onEvent });
  onTestFinished(() => engine.close());
  return engine.locate({ id: '1', report: '', attach: [{ kind: 'test', test }], settings: {} }, stop.signal);
}

async function expectSignsFound(folder: string, options = {}) {
  const before = listing(folder);
  const investigation = await locate(folder, 'SignsTest#negative', options);
  expect(investigation.warnings).toEqual([]);
  expect(investigation.report).toContain('expected:<-1> but was:<1>');
  expect(investigation.suspects[0]).toMatchObject({ name: 'Signs.of', lines: [5] });
  expect(investigation.suspects[0].reasons).toContain('one of its lines ran in the failing test and in no passing one');
  expect(investigation.suspects.at(-1)).toMatchObject({ name: 'Signs.unused' });
  expect(listing(folder)).toEqual(before);
  return attachmentOf(investigation.attachments, 'failing-test')!.command;
}

describeWith(MAVEN, 'with Maven', () => {
  const withJUnit = (more = '') => `<dependencies>${JUNIT_4}${more}</dependencies>`;

  test('--test needs no report, tells its progress, and clears what did not run', async () => {
    const workspace = temporaryFolder();
    cpSync(exampleWorkspace, workspace, { recursive: true });
    const words = ['--workspace', workspace, '--cache-dir', sharedCache, '--no-model', '--json', '--top', '100'];
    const run = await culprit(['locate', '--test', 'PriceCalculatorTest#tenPens', ...words]);
    expect(run.stderr).toContain('Running the test with Maven');
    const { suspects, test } = run.json();
    expect(test.command).toBe('mvn -B -Dtest=com.example.depot.pricing.PriceCalculatorTest#tenPens test');
    expect(suspects.slice(0, 5).map(({ name }) => name)).toContain('DiscountPolicy.Band.covers');
    expect(suspects.find(({ name }) => name === 'PriceCalculator.weight')).toMatchObject({
      score: expect.closeTo(0, 2),
      reasons: expect.arrayContaining(['did not run in the failing test']),
    });
  });

  test('a build of modules keeps its wrapper and its argLine, and its command shows the failure', async () => {
    const folder = temporaryFolder({
      ...SOURCES,
      'pom.xml': pom('shop', '<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>'),
      'core/pom.xml': pom('core', ''),
      'app/pom.xml': pom('app', withJUnit(dependency('shop', 'core', '1')), '<argLine>-Dshop.ready=true</argLine>'),
      mvnw: '#!/bin/sh\nexec mvn "$@"\n',
      'mvnw.cmd': '@mvn %*\r\n',
    });
    chmodSync(join(folder, 'mvnw'), 0o755);
    const command = await expectSignsFound(folder);
    expect(command).toMatch(/^\..mvnw/);
    expect(() => execSync(command, { cwd: folder })).toThrow(
      expect.objectContaining({ stdout: expect.toSatisfy((output) => output.includes('Tests run: 1, Failures: 1')) }),
    );
  });

  const single = () =>
    temporaryFolder({
      'pom.xml': pom('shop', withJUnit(), '<argLine>-Dshop.ready=true</argLine>'),
      'src/main/java/shop/Signs.java': SIGNS,
      'src/test/java/shop/SignsTest.java': SIGNS_TEST,
    });

  test('a test that passes and a build that fails are named, and the ranking does without', async () => {
    const folder = single();
    const passing = await locate(folder, 'shop.SignsTest.positive()');
    expect(passing).toMatchObject({ warnings: [expect.stringContaining('it passes')] });
    expect(passing.suspects[0].name).toMatch(/^Signs\.(of|positive)$/);
    writeFiles(folder, { 'src/main/java/shop/Signs.java': SIGNS.replace('return 1;', 'return one;') });
    const { warnings, attachments } = await locate(folder, 'SignsTest#negative');
    expect(warnings).toEqual([expect.stringMatching(/the Maven build failed: .*Signs\.java.*cannot find symbol/)]);
    expect(attachments).toBeUndefined();
  });

  test('Stop ends the run and removes the copy', async () => {
    const [folder, scratch] = [single(), temporaryFolder()];
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, scratch);
    onTestFinished(() => ['TMPDIR', 'TEMP'].forEach((name) => vi.stubEnv(name, undefined)));
    await expect(locate(folder, 'SignsTest#negative', { stopAt: 'Running' })).rejects.toMatchObject({
      kind: 'cancelled',
    });
    expect(readdirSync(scratch).filter((name) => name.startsWith('culprit-check'))).toEqual([]);
  });
});

describeWith(GRADLE, 'with Gradle', () => {
  test("a build of projects with JaCoCo's plugin fetches the agent, and keeps its JVM arguments", async () => {
    const folder = temporaryFolder({
      ...SOURCES,
      'settings.gradle': "include 'core', 'app'\ndependencyResolutionManagement { repositories { mavenCentral() } }",
      'core/build.gradle': "plugins { id 'java' }",
      'app/build.gradle': `plugins { id 'java'; id 'jacoco' }
        dependencies { testImplementation project(':core'), 'junit:junit:4.13.2' }
        test { jvmArgs = ['-Dshop.ready=true'] }`,
    });
    const command = await expectSignsFound(folder, { cacheDirectory: temporaryFolder() });
    expect(command).toBe('gradle :app:test --tests shop.SignsTest.negative');
  });
});

test('with no build file, or no build tool, the source of the test stands in', async () => {
  const folder = temporaryFolder(SOURCES);
  const { warnings, suspects } = await locate(folder, 'SignsTest#negative');
  expect(warnings).toEqual([expect.stringContaining('no pom.xml or build.gradle')]);
  expect(suspects.slice(0, 2).map(({ reasons }) => reasons)).toEqual(
    Array(2).fill(expect.arrayContaining(['the test leads here'])),
  );
  writeFiles(folder, { 'pom.xml': pom('shop', '') });
  const words = ['--workspace', folder, '--cache-dir', temporaryFolder(), '--no-model'];
  const run = await culprit(['locate', '--test', 'SignsTest#negative', ...words], { env: { PATH: '' } });
  expect(run).toMatchObject({ code: 0, stderr: expect.stringMatching(/build tool could not be started .*mvn/) });
});

test.each([
  ['negative', /names no test method/],
  ['Absent#negative', /no class Absent/],
  ['SignsTest#absent', /no method absent/],
])('%s is bad input', async (name, message) => {
  await expect(locate(temporaryFolder(SOURCES), name)).rejects.toMatchObject({
    kind: 'input',
    message: expect.stringMatching(message),
  });
});
