import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Runs a program with its output on standard error, which leaves standard output to the benchmark's table. */
export function run(program: string, options: string[], cwd: string): void {
  // On Windows, mvn is a batch file.
  const shell = process.platform === 'win32' && program === 'mvn';
  execFileSync(program, options, { cwd, shell, stdio: ['ignore', process.stderr, process.stderr] });
}

/** Downloads artifacts, given as `group:name:version[:classifier]`, and all they need. Maven works in `folder`. */
export function jarsOf(artifacts: string[], folder: string): string[] {
  const dependencies = artifacts.map((artifact) => {
    const [group, name, version, classifier = ''] = artifact.split(':');
    const id = `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
    return `<dependency>${id}<classifier>${classifier}</classifier></dependency>`;
  });
  const header =
    '<modelVersion>4.0.0</modelVersion><groupId>bench</groupId><artifactId>graph</artifactId><version>1</version>';
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'pom.xml'),
    `<project>${header}<dependencies>${dependencies.join('')}</dependencies></project>`,
  );
  run('mvn', ['--quiet', '--batch-mode', 'dependency:build-classpath', '-Dmdep.outputFile=classpath'], folder);
  return readFileSync(join(folder, 'classpath'), 'utf8').split(delimiter);
}

/** Unpacks the source jars of `artifacts`, and gives the jars of them, of `others` and of all they need. */
export function unpackSources(artifacts: string[], others: string[], destination: string, folder: string): string[] {
  const jars = jarsOf([...artifacts, ...others, ...artifacts.map((artifact) => `${artifact}:sources`)], folder);
  const isSources = (jar: string): boolean => jar.endsWith('-sources.jar');
  mkdirSync(destination, { recursive: true });
  for (const jar of jars.filter(isSources)) run('jar', ['xf', jar], destination);
  // A multi-release jar keeps second versions of some classes there, which a compiler would take for duplicates.
  rmSync(join(destination, 'META-INF'), { recursive: true, force: true });
  return jars.filter((jar) => !isSources(jar));
}
