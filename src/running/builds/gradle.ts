import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { JACOCO_JARS } from '../coverage/jacoco';
import type { CommandResult } from '../scratch/scratch';
import { commandLine } from '../scratch/shell';
import type { Build, BuildSite, TestName } from './build';
import { nearestWith, programOf } from './folders';

/** A daemon would run the tests out of Stop's reach. The rest would keep the init script from seeing the whole build. */
const OPTIONS = [
  '--no-daemon',
  '--console=plain',
  '-Dorg.gradle.configuration-cache=false',
  '-Dorg.gradle.unsafe.configuration-cache=false',
  '-Dorg.gradle.unsafe.isolated-projects=false',
  '-Dorg.gradle.configureondemand=false',
  '-Dorg.gradle.dependency.verification=lenient',
];

export function gradleBuild({ scratch, root, testFile, run }: BuildSite): Build {
  const top = nearestWith(root, testFile, /^settings\.gradle\b/) ?? nearestWith(root, testFile, /^build\.gradle\b/)!;
  const program = [...programOf(root, top, 'gradlew', 'gradle'), ...(top === '.' ? [] : ['-p', top])];
  const [orderFile, taskFile] = [join(scratch.folder, 'gradle-order.json'), join(scratch.folder, 'gradle-task.txt')];

  /** The order goes in a file, so that no name in it is ever read as Groovy. */
  async function runOrder(order: object, timeoutSeconds?: number): Promise<CommandResult> {
    await writeFile(orderFile, JSON.stringify({ ...order, testFile: join(root, testFile), taskFile }));
    const script = join(scratch.options.installDirectory, 'dist/culprit.init.gradle');
    const environment = { CULPRIT_GRADLE_ORDER: orderFile };
    return run([...program, ...OPTIONS, '--init-script', script, 'culpritOrder'], { environment, timeoutSeconds });
  }

  return {
    name: 'Gradle',
    fetchJacoco: (folder) => runOrder({ jars: JACOCO_JARS, folder }),
    runTests: (tests, jvmArguments, timeoutSeconds) =>
      runOrder({ tests: tests.map(patternOf), jvmArguments }, timeoutSeconds),
    commandFor: async (test) => commandLine([...program, await readFile(taskFile, 'utf8'), '--tests', patternOf(test)]),
  };
}

function patternOf({ className, method }: TestName): string {
  return method === undefined ? className : `${className}.${method}`;
}
