import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { basename, delimiter, join } from 'node:path';
import { RunFault, summaryOf } from '../run-fault';
import { removeTree } from '../scratch/remove-tree';
import type { Scratch } from '../scratch/scratch';
import { commandLine, whyNotStarted } from '../scratch/shell';

/** The Java sources beside this file use JaCoCo's internals, so check them when the version changes. */
const VERSION = '0.8.14';
export const JACOCO_JARS = [
  { group: 'org.jacoco', name: 'org.jacoco.agent', version: VERSION, classifier: 'runtime' },
  { group: 'org.jacoco', name: 'org.jacoco.cli', version: VERSION, classifier: 'nodeps' },
];
const [AGENT_JAR, CORE_JAR] = JACOCO_JARS.map(
  ({ name, version, classifier }) => `${name}-${version}-${classifier}.jar`,
);
const OWN_JAR = 'culprit.jar';

/** `CoveredLine` explains the numbers. */
export interface ReachedLine {
  /** The package as a path, and the file's name. */
  source: string;
  line: number;
  passing: number;
  sameWay: number;
  step: number;
}

export interface Recording {
  passingTests: number;
  /** Those that the failing run reached. */
  lines: ReachedLine[];
}

/** Records which lines each test runs. */
export class Jacoco {
  private constructor(
    private readonly jars: string,
    private readonly scratch: Scratch,
  ) {}

  /** `fetch` puts `JACOCO_JARS` in a folder. They and Culprit's own agent are kept in the cache for later runs. */
  static async open(
    scratch: Scratch,
    cacheDirectory: string,
    fetch: (folder: string) => Promise<void>,
  ): Promise<Jacoco> {
    const folder = join(scratch.options.installDirectory, 'dist/coverage-agent');
    const sources = (await readdir(folder)).sort().map((name) => join(folder, name));
    const hash = createHash('sha256');
    for (const source of sources) hash.update(await readFile(source));
    const kept = join(cacheDirectory, `jacoco-${VERSION}-${hash.digest('hex').slice(0, 8)}`);
    if ([AGENT_JAR!, CORE_JAR!, OWN_JAR].every((name) => existsSync(join(kept, name))))
      return new Jacoco(kept, scratch);

    const fresh = new Jacoco(join(scratch.folder, 'jacoco'), scratch);
    await mkdir(fresh.jars);
    await fetch(fresh.jars);
    await fresh.buildOwnJar(sources);
    // Another process must never see half of the folder. Without a cache, the next run fetches again.
    const partial = `${kept}.${basename(scratch.folder)}`;
    await cp(fresh.jars, partial, { recursive: true })
      .then(() => removeTree(kept))
      .then(() => rename(partial, kept))
      .catch(() => removeTree(partial));
    return fresh;
  }

  /** What a JVM needs to record the classes that match `includes` in `folder`. */
  jvmArguments(run: 'failing' | 'passing', folder: string, includes: readonly string[]): string[] {
    const options = [
      `destfile=${join(folder, `${run}.exec`)}`,
      `includes=${includes.join(':')}`,
      // The classes as they were loaded, wherever the build keeps them.
      ...(run === 'failing' ? [`classdumpdir=${join(folder, 'classes')}`] : []),
    ];
    return [
      `-javaagent:${join(this.jars, AGENT_JAR!)}=${options.join(',')}`,
      `-javaagent:${join(this.jars, OWN_JAR)}=${run === 'failing' ? 'steps' : 'tests'}`,
    ];
  }

  /** `failed` names, as `com.shop.CartTest#adds`, the tests of the passing run that did not pass. */
  async read(folder: string, failed: readonly string[]): Promise<Recording> {
    await writeFile(join(folder, 'failed.txt'), failed.join('\n'));
    await this.runJdk(
      'java',
      '-XX:TieredStopAtLevel=1',
      '-Xmn64m',
      '-cp',
      join(this.jars, OWN_JAR),
      'ReachedLines',
      folder,
    );
    const [passingTests, ...rows] = (await readFile(join(folder, 'lines.tsv'), 'utf8')).trim().split(/\r?\n/);
    const lines = rows.map((row): ReachedLine => {
      const [source = '', ...numbers] = row.split('\t');
      const [line = 0, passing = 0, sameWay = 0, step = 0] = numbers.map(Number);
      return { source, line, passing, sameWay, step };
    });
    return { passingTests: Number(passingTests), lines };
  }

  private async buildOwnJar(sources: string[]): Promise<void> {
    const [classes, manifest] = [join(this.scratch.folder, 'agent'), join(this.scratch.folder, 'agent.mf')];
    await mkdir(classes);
    await writeFile(manifest, `Premain-Class: TestMarks\nClass-Path: ${CORE_JAR}\n`);
    const classPath = [AGENT_JAR, CORE_JAR].join(delimiter);
    // The tests may run on an older JDK than the one that is first on the path.
    await this.runJdk('javac', '-source', '8', '-target', '8', '-nowarn', '-cp', classPath, '-d', classes, ...sources);
    await this.runJdk('jar', 'cfm', OWN_JAR, manifest, '-C', classes, '.');
  }

  private async runJdk(program: string, ...words: string[]): Promise<void> {
    const { JAVA_HOME } = process.env;
    const command = commandLine([JAVA_HOME ? join(JAVA_HOME, 'bin', program) : program, ...words]);
    const result = await this.scratch.run(command, { directory: this.jars });
    if (whyNotStarted(command, result))
      throw new RunFault(`${program} was not found. Install a JDK, or set JAVA_HOME.`);
    if (result.exitCode !== 0) throw new RunFault(`${program} failed while recording coverage: ${summaryOf(result)}`);
  }
}
