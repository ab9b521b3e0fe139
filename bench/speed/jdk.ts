import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Unpacks the sources of `java.base` from the JDK on PATH, and returns their folder. */
export function unpackJavaBase(into: string): string {
  return join(unpackJdk(into, 'java.base'), 'java.base');
}

/** Unpacks some modules, or all. */
export function unpackJdk(into: string, ...modules: string[]): string {
  const settings = spawnSync('java', ['-XshowSettings:properties', '-version'], { encoding: 'utf8' }).stderr ?? '';
  const archive = join(/java\.home = (.*)/.exec(settings)?.[1]?.trim() ?? '', 'lib', 'src.zip');
  if (!existsSync(archive)) {
    throw new Error('No JDK with sources is on PATH. Install one (Debian: openjdk-17-source), or pass --sources DIR.');
  }
  mkdirSync(into, { recursive: true });
  execFileSync('jar', ['xf', archive, ...modules], { cwd: into });
  return into;
}

/** Relative to `folder`, and sorted. */
export function javaFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.java'))
    .sort();
}

/** The wall time that javac takes to parse and attribute `java.base`, with no flow analysis and no class files. */
export function timeJavac(javaBase: string, scratch: string): number {
  const list = join(scratch, 'javac-files');
  writeFileSync(list, javaFilesIn(javaBase).join('\n').replaceAll('\\', '/'));
  const stopAfterAttribution = ['-XDshould-stop.ifNoError=ATTR', '-XDshould-stop.ifError=ATTR'];
  const options = ['-J-Xmx3g', '--patch-module', 'java.base=.', '-proc:none', '-nowarn', '-encoding', 'UTF-8'];
  const started = performance.now();
  execFileSync('javac', [...options, ...stopAfterAttribution, '-d', join(scratch, 'classes'), `@${list}`], {
    cwd: javaBase,
    stdio: 'pipe',
  });
  return performance.now() - started;
}
