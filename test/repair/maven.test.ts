import { expect, test, vi } from 'vitest';
import { BUILD_MILLISECONDS, JUNIT_4, MAVEN, pom, QUICK_JVM } from '../running/builds';
import { describeWith } from '../support/programs';
import { java, workspaceOf } from './team';

const add = (body: string) => `static int add(int a, int b) {\n  ${body}\n}`;

describeWith(MAVEN, 'with Maven', () => {
  test(
    'a skipped test is no fix and a passing one is, whatever old reports say',
    { timeout: BUILD_MILLISECONDS },
    async () => {
      vi.stubEnv('MAVEN_OPTS', QUICK_JVM);
      const { fix } = await workspaceOf({
        'pom.xml': pom('sums', `<dependencies>${JUNIT_4}</dependencies>`),
        'src/main/java/Sums.java': `class Sums {\n${add('return a - b;')}\n}\n`,
        'src/test/java/SumsTest.java': `public class SumsTest {
        @org.junit.Test public void adds() { org.junit.Assert.assertEquals(3, Sums.add(1, 2)); }
        @org.junit.Test public void keeps() { org.junit.Assert.assertEquals(1, 1); } }`,
        'target/surefire-reports/TEST-GoneTest.xml':
          '<testsuite><testcase classname="GoneTest" name="old"><failure/></testcase></testsuite>',
      });
      const repair = await fix(
        { target: { file: 'src/main/java/Sums.java' }, check: { command: 'mvn -B -q test' } },
        {
          'repair/specialist': ['org.junit.Assume.assumeTrue(false); return 0;', 'return a + b;'].map((body) =>
            java(add(body)),
          ),
          'repair/judge': ['discard', 'accept'].map((decision) => ({ reasoning: '', decision })),
        },
      );
      expect(repair.promptsOf('judge')[0]).toContain('These tests no longer run: SumsTest.adds.');
      expect(repair).toMatchObject({ status: 'verified', patch: expect.stringContaining('a + b') });
    },
  );
});
