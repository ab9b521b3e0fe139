import { existsSync, readFileSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { JACOCO_JARS } from '../coverage/jacoco';
import { commandLine } from '../scratch/shell';
import type { Build, BuildSite, TestName } from './build';
import { foldersAbove, programOf } from './folders';

const COPY_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy';
/** Two JaCoCo agents cannot share a JVM, and tests that run side by side cannot be told apart. */
const FOR_RECORDING = ['-Djacoco.skip=true', '-Djunit.jupiter.execution.parallel.enabled=false', '-DskipTests=false'];
/** The modules that the test's module needs are built too, and have no such test. */
const FOR_MODULES = ['-am', '-DfailIfNoTests=false', '-Dsurefire.failIfNoSpecifiedTests=false'];

export function mavenBuild({ root, testFile, run }: BuildSite): Build {
  const [module = '.', ...above] = foldersAbove(testFile).filter((folder) => existsSync(join(root, folder, 'pom.xml')));
  const top = above.reduce((lower, folder) => (modulesOf(root, folder).includes(lower) ? folder : lower), module);
  const program = programOf(root, top, 'mvnw', 'mvn');
  const hasRunner = readFileSync(join(root, testFile), 'latin1').includes('@RunWith');
  const wordsFor = (tests: readonly TestName[]): string[] => [
    ...program,
    '-B',
    ...(top === '.' ? [] : ['-f', `${top}/pom.xml`]),
    ...(module === top ? [] : ['-pl', posix.relative(top, module), ...FOR_MODULES]),
    `-Dtest=${tests.map((test) => patternOf(test, hasRunner)).join(',')}`,
    'test',
  ];
  return {
    name: 'Maven',
    async fetchJacoco(folder) {
      // Beside the project's own, so that the settings in its .mvn folder hold.
      const pom = join(root, top, 'culprit-jacoco.xml');
      await writeFile(pom, fetchingPom());
      return run([...program, '-B', '-f', pom, COPY_GOAL, `-DoutputDirectory=${folder}`]).finally(() => rm(pom));
    },
    runTests(tests, jvmArguments, timeoutSeconds) {
      // Surefire's argLine is the project's to set, and a pom that sets it leaves no way to add to it.
      const options = [process.env.JAVA_TOOL_OPTIONS ?? '', ...jvmArguments.map((argument) => `"${argument}"`)];
      const environment = { JAVA_TOOL_OPTIONS: options.join(' ').trim() };
      return run([...wordsFor(tests), ...FOR_RECORDING], { environment, timeoutSeconds });
    },
    commandFor: async (test) => commandLine(wordsFor([test])),
  };
}

function modulesOf(root: string, folder: string): string[] {
  const pom = readFileSync(join(root, folder, 'pom.xml'), 'utf8').replace(/<!--[^]*?-->/g, '');
  const paths = [...pom.matchAll(/<(?:module|subproject)>\s*(.*?)(?:\/|\/pom\.xml)?\s*</g)];
  return paths.map(([, path]) => posix.join(folder, path!));
}

/** A Kotlin test's name may hold the signs of Surefire's patterns. A JUnit 4 runner adds `[0]` for parameters. */
function patternOf({ className, method }: TestName, hasRunner: boolean): string {
  const name = method?.replace(/[,+#!%]/g, '?');
  return name === undefined ? className : `${className}#${name}${hasRunner ? `+${name}[*]` : ''}`;
}

function fetchingPom(): string {
  const items = JACOCO_JARS.map(
    ({ group, name, version, classifier }) =>
      `<artifactItem><groupId>${group}</groupId><artifactId>${name}</artifactId>` +
      `<version>${version}</version><classifier>${classifier}</classifier></artifactItem>`,
  );
  return `<project>
  <modelVersion>4.0.0</modelVersion><groupId>culprit</groupId><artifactId>jacoco</artifactId><version>1</version>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId>
    <configuration><artifactItems>${items.join('')}</artifactItems></configuration>
  </plugin></plugins></build>
</project>`;
}
