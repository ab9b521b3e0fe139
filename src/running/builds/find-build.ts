import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { RunFault } from '../run-fault';
import type { Scratch } from '../scratch/scratch';
import { commandLine, whyNotStarted } from '../scratch/shell';
import type { Build, BuildSite } from './build';
import { nearestWith } from './folders';
import { gradleBuild } from './gradle';
import { mavenBuild } from './maven';

const BUILD_FILE = /^(pom\.xml$|(build|settings)\.gradle\b)/;

/** The build file nearest to the test decides, and Maven where a folder has both. */
export function findBuild(root: string, testFile: string): (scratch: Scratch, copy: string) => Build {
  const module = nearestWith(root, testFile, BUILD_FILE);
  if (module === undefined) {
    throw new RunFault(
      `no pom.xml or build.gradle lies above ${posix.basename(testFile)}, so there is no build tool to run it.`,
    );
  }
  return (scratch, copy) => {
    const run: BuildSite['run'] = async (words, options) => {
      const command = commandLine(words);
      const result = await scratch.run(command, { directory: copy, ...options });
      const refusal = whyNotStarted(command, result);
      if (refusal)
        throw new RunFault(`its build tool could not be started (${refusal}). Install it, or add a wrapper.`);
      return { ...result, output: result.output.replaceAll(join(copy, '/'), '') };
    };
    return (existsSync(join(root, module, 'pom.xml')) ? mavenBuild : gradleBuild)({
      scratch,
      root: copy,
      testFile,
      run,
    });
  };
}
