// Runs each fix's own test on the buggy commit, with Culprit's agent and its choice of passing tests.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { IndexedFile } from '../../src/codebase/codebase';
import { binaryNameOf, findTest, type FoundTest } from '../../src/engine/attachments/find-test';
import { classPatternsOf, nearbyTestClasses } from '../../src/engine/attachments/nearby-tests';
import { Jacoco, JACOCO_JARS } from '../../src/running/coverage/jacoco';
import { Scratch } from '../../src/running/scratch/scratch';
import { commandLine } from '../../src/running/scratch/shell';
import { runCommand } from '../ranking/command';
import { INSTALL_DIRECTORY } from '../ranking/locations';
import { type CaseOptions, checkedOut, type CoverageCase, type Gathered, gatheredFile, readGathered } from './cases';
import type { Checkout } from './checkout';
import { caseCommand } from './options';

const TIMEOUT_SECONDS = 60;
const SOURCE_FOLDERS = ['src/main/java', 'src/java', 'src/test/java', 'src/test'];
const RESOURCE_FOLDERS = ['src/main/resources', 'src/test/resources'];
const QUICK_JVM = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Xshare:auto', '-Xmx1g'];
const jdk = (program: string): string => join(process.env.JAVA_HOME ?? '/usr', 'bin', program);

interface Tools {
  scratch: Scratch;
  jacoco: Jacoco;
  libraries: string[];
  compile(words: string[]): Promise<boolean>;
}

async function gather(options: CaseOptions): Promise<void> {
  const scratch = await Scratch.open({ installDirectory: INSTALL_DIRECTORY });
  // An old JDK may not know the certificate of today's repositories.
  const env = { ...process.env, JAVA_HOME: undefined };
  const maven = (...words: string[]): unknown =>
    execFileSync('mvn', ['-B', '-q', '-f', join(__dirname, 'pom.xml'), ...words], { env });
  const folder = join(options.cache, 'libraries');
  const libraries = [folder, join(folder, '*')];
  if (!existsSync(join(folder, 'Harness.class'))) {
    maven('dependency:copy-dependencies', `-DoutputDirectory=${folder}`);
    execFileSync(jdk('javac'), ['-cp', libraries.join(delimiter), '-d', folder, join(__dirname, 'Harness.java')]);
  }
  const jacoco = await Jacoco.open(scratch, options.cache, async (target) => {
    for (const { group, name, version, classifier } of JACOCO_JARS) {
      maven(
        'dependency:copy',
        `-Dartifact=${group}:${name}:${version}:jar:${classifier}`,
        `-DoutputDirectory=${target}`,
      );
    }
  });
  const compiler = spawn(jdk('java'), [...QUICK_JVM, '-cp', libraries.join(delimiter), 'Harness', 'compile'], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const answers = createInterface(compiler.stdout);
  const compile = async (words: string[]): Promise<boolean> => {
    compiler.stdin.write(`${words.join('\t')}\n`);
    return (await once(answers, 'line'))[0] === '0';
  };
  try {
    mkdirSync(join(options.cache, 'runs'), { recursive: true });
    for await (const [entry, checkout] of checkedOut(options, (entry) => !readGathered(options, entry))) {
      const gathered = await gatherCase(entry, checkout, { scratch, jacoco, libraries, compile });
      writeFileSync(gatheredFile(options, entry), JSON.stringify(gathered));
      console.error(
        entry.id,
        'leftOut' in gathered ? gathered.leftOut : `${gathered.test}, ${gathered.passingTests} passing`,
      );
    }
  } finally {
    compiler.stdin.end();
    await scratch.close();
  }
}

async function gatherCase(entry: CoverageCase, checkout: Checkout, tools: Tools): Promise<Gathered> {
  const lines = checkout.changedTestLines(entry);
  if (lines.length === 0) return { leftOut: 'the fix has no test' };
  const codebase = await checkout.moveTo(entry);
  const changed = new Set(lines.flatMap(({ file, line }) => codebase.methodAt(file, line) ?? []));
  const tests = [...changed]
    .filter(
      ({ outline }) => outline.visibility === 'public' && outline.parameterTypes.length === 0 && !outline.enclosing,
    )
    .map(({ id }) => findTest(id, codebase));
  if (tests.length === 0) return { leftOut: 'the fix has no test' };

  const work = join(tools.scratch.folder, 'case');
  rmSync(work, { recursive: true, force: true });
  const [buggy, fixed] = [join(work, 'buggy'), join(work, 'fixed')];
  for (const folder of [buggy, fixed]) mkdirSync(folder, { recursive: true });
  const inTree = (path: string): string => join(checkout.folder, path);
  const pathsOf = (files: IndexedFile[]): string[] => [...new Set(files)].map(({ file }) => inTree(file));
  // Only what the tests reach is compiled. The compiler's interface does not expand a class path's star.
  const jars = execFileSync('find', [tools.libraries[0]!, '-name', '*.jar'], { encoding: 'utf8' }).trim().split('\n');
  const compile = (target: string, files: string[]): Promise<boolean> =>
    tools.compile([
      ...['-nowarn', '-proc:none', '-encoding', entry.repo.endsWith('jsoup') ? 'UTF-8' : 'ISO-8859-1', '-d', target],
      ...['-cp', [buggy, ...jars].join(delimiter), '-sourcepath', SOURCE_FOLDERS.map(inTree).join(delimiter)],
      ...files,
    ]);
  const run = async (names: string[], jvmArguments: string[], first: string[] = []): Promise<Map<string, string>> => {
    const classPath = [...first, buggy, ...[...RESOURCE_FOLDERS, ...SOURCE_FOLDERS].map(inTree), ...tools.libraries];
    const failures = join(work, 'failures');
    const words = [
      ...QUICK_JVM,
      ...jvmArguments,
      '-cp',
      classPath.join(delimiter),
      'Harness',
      'test',
      failures,
      ...names,
    ];
    const options = { directory: checkout.folder, timeoutSeconds: TIMEOUT_SECONDS };
    await tools.scratch.run(commandLine([jdk('java'), ...words]), options);
    const entries = readFileSync(failures, 'utf8').split('\0').slice(0, -1);
    return new Map(entries.map((text) => [text.split('\n', 1)[0]!, text.slice(text.indexOf('\n') + 1)]));
  };
  const nameOf = ({ file, typeName, method }: FoundTest): string =>
    `${binaryNameOf(file, typeName)}#${method.outline.simpleName}`;

  if (!(await compile(buggy, pathsOf(tests.map(({ file }) => file))))) return { leftOut: 'its test does not compile' };
  const before = tests.length > 1 ? await run(tests.map(nameOf), []) : undefined;
  const failing = tests.filter((test) => before?.has(nameOf(test)) ?? true);
  if (failing.length === 0) return { leftOut: 'no test of the fix fails before it' };
  const sources = checkout.git(
    'diff',
    '--name-only',
    '--diff-filter=AM',
    entry.commit,
    entry.fixCommit,
    '--',
    '*.java',
    ':!src/test',
  );
  const fixedFiles = sources
    .trim()
    .split('\n')
    .map((file) => {
      const path = join(fixed, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, checkout.git('show', `${entry.fixCommit}:${file}`), 'latin1');
      return path;
    });
  const after = (await compile(fixed, fixedFiles)) ? await run(failing.map(nameOf), [], [fixed]) : undefined;
  const test = failing.find((test) => after && !after.has(nameOf(test)));
  if (!test) return { leftOut: 'its tests fail after the fix too' };

  const recorded = (kind: 'failing' | 'passing', names: string[]): Promise<Map<string, string>> =>
    run(names, tools.jacoco.jvmArguments(kind, work, classPatternsOf(codebase)));
  const failure = (await recorded('failing', [nameOf(test)])).get(nameOf(test));
  if (!failure) return { leftOut: 'no test of the fix fails before it' };
  const nearby: string[] = [];
  for (const name of nearbyTestClasses(test, codebase)) {
    const own = codebase.files.filter((file) => file.types.some((type) => binaryNameOf(file, type.name) === name));
    if (await compile(buggy, pathsOf(own))) nearby.push(name);
  }
  const failed = await recorded('passing', nearby);
  return { test: test.method.id, failure, ...(await tools.jacoco.read(work, [...failed.keys(), nameOf(test)])) };
}

runCommand(
  caseCommand('npm run bench:coverage:gather --')
    .description('Needs git, mvn, and JAVA_HOME set to a JDK 8. It resumes where it was stopped.')
    .action(gather),
);
