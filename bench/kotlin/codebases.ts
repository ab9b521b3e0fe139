import { existsSync, renameSync, rmSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { jarsOf, run, unpackSources } from '../maven';

const COMPILER = 'org.jetbrains.kotlin:kotlin-compiler:2.2.21';

/** Source jars from Maven Central, and what they need to compile beyond their declared dependencies. */
export interface KotlinCodebase {
  name: string;
  artifacts: string[];
  optional?: string[];
}

const modules = (pattern: string, names: string): string[] =>
  names.split(' ').map((name) => pattern.replace('*', name));

export const CODEBASES: KotlinCodebase[] = [
  {
    name: 'okhttp',
    artifacts: modules(
      'com.squareup.okhttp3:*:4.12.0',
      'okhttp okhttp-tls okhttp-sse logging-interceptor mockwebserver',
    ),
    optional: ['org.conscrypt:conscrypt-openjdk-uber:2.5.2', 'org.robolectric:android-all:11-robolectric-6757853'],
  },
  {
    name: 'detekt',
    artifacts: modules(
      'io.gitlab.arturbosch.detekt:detekt-*:1.23.8',
      'api core cli parser psi-utils metrics tooling utils rules-style rules-complexity rules-errorprone rules-naming',
    ),
  },
  {
    name: 'coroutines',
    artifacts: ['org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.8.1'],
    optional: ['org.jetbrains.kotlinx:atomicfu-jvm:0.23.1'],
  },
  {
    name: 'ktlint',
    artifacts: modules(
      'com.pinterest.ktlint:ktlint-*:1.5.0',
      'rule-engine rule-engine-core ruleset-standard cli-ruleset-core logger',
    ),
  },
];

export interface Prepared {
  sources: string;
  /** The output of KotlinCalls.java. */
  verdict: string;
}

/** Unpacks a codebase and runs the compiler on it, unless an earlier run has. */
export function prepare({ name, artifacts, optional = [] }: KotlinCodebase, downloads: string): Prepared {
  const folder = resolve(downloads, name);
  const prepared = { sources: join(folder, 'sources'), verdict: join(folder, 'kotlinc.tsv') };
  if (existsSync(prepared.verdict)) return prepared;
  rmSync(folder, { recursive: true, force: true });
  // With their own jars on the class path, the sources' top-level functions would be declared twice.
  const ownJars = artifacts.map((artifact) => `${artifact.split(':').slice(1).join('-')}.jar`);
  const jars = unpackSources(artifacts, optional, prepared.sources, folder);
  askCompiler(prepared, downloads, jars.filter((jar) => !ownJars.includes(basename(jar))).join(delimiter));
  return prepared;
}

/** Any folder can be parsed, which gives its places and no calls. */
export function prepareFolder(sources: string, downloads: string): Prepared {
  const prepared = { sources: resolve(sources), verdict: resolve(downloads, 'parsed.tsv') };
  askCompiler(prepared, downloads);
  return prepared;
}

function askCompiler({ sources, verdict }: Prepared, downloads: string, ...classpath: string[]): void {
  const compiler = jarsOf([COMPILER], join(downloads, 'compiler')).join(delimiter);
  const machine = ['-Xmx3g', '-Xss16m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-cp', compiler];
  const partial = `${verdict}.partial`;
  run('java', [...machine, join(__dirname, 'KotlinCalls.java'), sources, partial, ...classpath], downloads);
  renameSync(partial, verdict);
}
