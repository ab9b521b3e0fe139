import type { CheckRun } from '../../protocol/repair';
import type { TestResult } from '../../running/results/junit-xml';
import { countTests, excerptOf, type Failure, hasSummary, readFailures } from '../../running/results/printed-results';
import type { CommandResult } from '../../running/scratch/scratch';

const EXCERPT_LINES = 60;
/** From here on a shell reports a signal, or a program that it could not start. */
const FIRST_ABNORMAL_CODE = 126;
/** How a shell, a JVM, Surefire and Gradle tell of a process that died, while they themselves exit as usual. */
const DEATH =
  /^(Killed|Aborted|Segmentation fault)\b|\(core dumped\)|fatal error has been detected|forked VM terminated|Test Executor \d+' finished with non-zero/m;

/** The name of a parameterized test may hold an object's identity, which differs from run to run. */
const IDENTITY = /(@|\/0x)[0-9a-f]{4,}\b/g;

export interface CheckResult {
  run: CheckRun;
  failures: Failure[];
  /** The tests that JUnit XML shows to have passed. Absent if the run wrote none. */
  passedTests?: string[];
  testCount?: number;
  hasSummary: boolean;
  hasDied: boolean;
}

/** JUnit XML, where the run wrote any, replaces what its output says of tests. */
export function checkResultOf(result: CommandResult & { tests: TestResult[] }, timeoutSeconds: number): CheckResult {
  const { exitCode, timedOut, output, tests } = result;
  const namesOf = (wanted: TestResult['outcome']): string[] =>
    tests.flatMap(({ className, name, outcome }) =>
      outcome === wanted ? `${className}.${name.replace(IDENTITY, '')}` : [],
    );
  const passedTests = namesOf('passed');
  // A build may be set to go on after failures, or to run a test again until it passes.
  const failedTests = namesOf('failed').filter((name) => exitCode !== 0 || !passedTests.includes(name));
  const passed = exitCode === 0 && !timedOut && failedTests.length === 0;
  const printed = readFailures(output).filter(({ kind }) => kind === 'test' || !passed);
  const written = failedTests.map((name): Failure => ({ kind: 'test', name, printed: name }));
  const isOutsideTests = ({ kind }: Failure): boolean => kind === 'compile' || (!passed && written.length === 0);

  const note = timedOut ? `\n[Ended after ${timeoutSeconds} s.]` : '';
  const excerpt = (excerptOf(output, EXCERPT_LINES) + note).trim();
  return {
    run: { passed, timedOut, output: excerpt || (passed ? '' : `[No output. The exit code was ${exitCode}.]`) },
    ...(tests.length > 0
      ? { failures: [...written, ...printed.filter(isOutsideTests)], passedTests }
      : { failures: printed }),
    testCount: tests.length > 0 ? passedTests.length + failedTests.length : countTests(output),
    hasSummary: hasSummary(output),
    hasDied: exitCode === null || exitCode >= FIRST_ABNORMAL_CODE || DEATH.test(output),
  };
}
