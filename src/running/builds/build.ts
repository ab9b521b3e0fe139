import type { CommandResult, Scratch } from '../scratch/scratch';

export interface TestName {
  /** As the JVM has it: `com.shop.CartTest$Empty`. */
  className: string;
  /** Absent for all tests of the class. */
  method?: string;
}

/** A build tool, for the module of one test, in a copy of the workspace. */
export interface Build {
  /** `Maven` or `Gradle`. */
  name: string;
  /** Puts `JACOCO_JARS` in a folder, from the repositories that the user's build uses. */
  fetchJacoco(folder: string): Promise<CommandResult>;
  /** Gives the tests' JVM `jvmArguments` beside those that the build gives it. */
  runTests(
    tests: readonly TestName[],
    jvmArguments: readonly string[],
    timeoutSeconds?: number,
  ): Promise<CommandResult>;
  /** What the user would type in the workspace folder to run a test that `runTests` has run. */
  commandFor(test: TestName): Promise<string>;
}

export interface BuildSite {
  scratch: Scratch;
  /** The copy of the workspace folder. */
  root: string;
  /** The test's source, relative to `root`, with forward slashes. */
  testFile: string;
  /** Runs the tool in `root`, and says so if it is not installed. */
  run(words: string[], options?: { environment?: NodeJS.ProcessEnv; timeoutSeconds?: number }): Promise<CommandResult>;
}
