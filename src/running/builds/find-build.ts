import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { RunFault } from '../run-fault';
import type { Scratch } from '../scratch/scratch';
import { commandLine, whyNotStarted } from '../scratch/shell';
import type { Build, BuildSite } from './build';
import { foldersAbove } from './folders';
import { gradleBuild } from './gradle';
import { mavenBuild } from './maven';

const GRADLE_FILES = ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];

/** The build file nearest to the test decides, and Maven where a folder has both. */
export function findBuild(root: string, testFile: string): (scratch: Scratch, copy: string) => Build {
  const has = (folder: string, name: string): boolean => existsSync(join(root, folder, name));
  const module = foldersAbove(testFile).find((folder) =>
    ['pom.xml', ...GRADLE_FILES].some((name) => has(folder, name)),
  );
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
    return (has(module, 'pom.xml') ? mavenBuild : gradleBuild)({ scratch, root: copy, testFile, run });
  };
}
