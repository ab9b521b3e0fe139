import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { run, unpackSources } from '../maven';

/** A module of the JDK that runs the benchmark, or a source jar from Maven Central with what it needs to compile. */
export type Codebase = { name: string } & ({ module: string } | { artifact: string; optional?: string[] });

export const CODEBASES: Codebase[] = [
  { name: 'java.base', module: 'java.base' },
  { name: 'java.net.http', module: 'java.net.http' },
  { name: 'jdk.compiler', module: 'jdk.compiler' },
  { name: 'guava', artifact: 'com.google.guava:guava:33.4.0-jre' },
  { name: 'vavr', artifact: 'io.vavr:vavr:0.10.6' },
  {
    name: 'reactor-core',
    artifact: 'io.projectreactor:reactor-core:3.7.2',
    optional: [
      'com.google.code.findbugs:jsr305:3.0.2',
      'io.micrometer:micrometer-core:1.14.2',
      'io.micrometer:context-propagation:1.1.2',
      'io.projectreactor.tools:blockhound:1.0.10.RELEASE',
      'org.slf4j:slf4j-api:1.7.36',
    ],
  },
  { name: 'jsoup', artifact: 'org.jsoup:jsoup:1.18.3', optional: ['org.jspecify:jspecify:1.0.0'] },
  { name: 'jackson-databind', artifact: 'com.fasterxml.jackson.core:jackson-databind:2.18.2' },
  { name: 'commons-lang', artifact: 'org.apache.commons:commons-lang3:3.17.0' },
  { name: 'checkstyle', artifact: 'com.puppycrawl.tools:checkstyle:10.21.1', optional: ['org.apache.ant:ant:1.10.15'] },
  {
    name: 'guice',
    artifact: 'com.google.inject:guice:7.0.0',
    optional: ['org.ow2.asm:asm:9.5', 'com.google.errorprone:error_prone_annotations:2.18.0'],
  },
  { name: 'lucene-core', artifact: 'org.apache.lucene:lucene-core:9.12.1' },
  {
    name: 'calcite-core',
    artifact: 'org.apache.calcite:calcite-core:1.38.0',
    optional: ['org.immutables:value-annotations:2.8.8'],
  },
];

export interface Prepared {
  folder: string;
  sources: string;
  /** The output of JavacCalls.java. */
  javacCalls: string;
}

/** Unpacks a codebase and runs javac on it, unless an earlier run has. */
export function prepare(codebase: Codebase, cache: string): Prepared {
  const folder = resolve(cache, codebase.name);
  const prepared = { folder, sources: join(folder, 'sources'), javacCalls: join(folder, 'javac.tsv') };
  if (existsSync(prepared.javacCalls)) return prepared;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const options =
    'module' in codebase
      ? unpackModule(codebase.module, prepared)
      : unpackArtifact(codebase.artifact, codebase.optional ?? [], prepared);
  const partial = `${prepared.javacCalls}.partial`;
  run(
    'java',
    [
      '-Xmx3g',
      '-Xss16m',
      '-XX:TieredStopAtLevel=1',
      '-XX:+UseSerialGC',
      join(__dirname, 'JavacCalls.java'),
      prepared.sources,
      partial,
      ...options,
    ],
    folder,
  );
  renameSync(partial, prepared.javacCalls);
  return prepared;
}

/** Each of these returns the options that javac needs. */
function unpackModule(module: string, { folder, sources }: Prepared): string[] {
  const settings = spawnSync('java', ['-XshowSettings:properties', '-version'], { encoding: 'utf8' }).stderr;
  const archive = join(/java\.home = (.*)/.exec(settings)?.[1]?.trim() ?? '', 'lib', 'src.zip');
  if (!existsSync(archive))
    throw new Error(`${archive} is missing. Install the JDK's sources (Debian: openjdk-17-source).`);
  run('jar', ['xf', archive, `${module}/`], folder);
  renameSync(join(folder, module), sources);
  return ['--patch-module', `${module}=${sources}`];
}

function unpackArtifact(artifact: string, optional: string[], { folder, sources }: Prepared): string[] {
  return ['-classpath', unpackSources([artifact], optional, sources, folder).join(delimiter)];
}
