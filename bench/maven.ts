import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Runs a program with its output on standard error, which leaves standard output to the benchmark's table. */
export function run(program: string, options: string[], cwd: string): void {
  // On Windows, mvn is a batch file.
  const shell = process.platform === 'win32' && program === 'mvn';
  execFileSync(program, options, { cwd, shell, stdio: ['ignore', process.stderr, process.stderr] });
}

/** Downloads artifacts, given as `group:name:version`, and all they need. Maven works in `folder`. */
export function classpathOf(artifacts: string[], folder: string): string {
  const dependencies = artifacts.map((artifact) => {
    const [group, name, version] = artifact.split(':');
    return `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;
  });
  const header =
    '<modelVersion>4.0.0</modelVersion><groupId>bench</groupId><artifactId>graph</artifactId><version>1</version>';
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'pom.xml'),
    `<project>${header}<dependencies>${dependencies.join('')}</dependencies></project>`,
  );
  run('mvn', ['--quiet', '--batch-mode', 'dependency:build-classpath', '-Dmdep.outputFile=classpath'], folder);
  return readFileSync(join(folder, 'classpath'), 'utf8');
}

/** Unpacks an artifact's source jar. `folder` is one that `classpathOf` has worked in. */
export function unpackSources(artifact: string, destination: string, folder: string): void {
  const goal = ['dependency:unpack', `-Dartifact=${artifact}:jar:sources`, `-DoutputDirectory=${destination}`];
  run('mvn', ['--quiet', '--batch-mode', ...goal], folder);
  // A multi-release jar keeps second versions of some classes there, which a compiler would take for duplicates.
  rmSync(join(destination, 'META-INF'), { recursive: true, force: true });
}
