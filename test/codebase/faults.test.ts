import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { cacheVersion } from '../../src/codebase/cache/cache-version';
import { contentHash } from '../../src/codebase/fingerprint';
import { indexFolder, openIndex } from '../support/codebase';
import { installDirectory, temporaryFolder, writeFiles } from '../support/paths';
import { chainOfClasses, wholeGraph } from './graph-lines';

const CLASSES = 70;
const folder = temporaryFolder(chainOfClasses(CLASSES));
/** An installation that any user can read, with the child program in it. */
const installation = temporaryFolder();
const program = join(installation, 'program.js');
const soundCache = temporaryFolder();
let expected: string[];

beforeAll(async () => {
  buildSync({
    entryPoints: [join(__dirname, 'indexing-process.ts')],
    outfile: program,
    bundle: true,
    platform: 'node',
    alias: { 'web-tree-sitter': createRequire(__filename).resolve('web-tree-sitter') },
    define: { BUILT_CACHE_VERSION: JSON.stringify(cacheVersion(installDirectory)) },
    logLevel: 'error',
  });
  for (const part of ['kuzu', 'index-worker.js', 'web-tree-sitter.wasm', 'tree-sitter-java.wasm']) {
    cpSync(join(installDirectory, 'dist', part), join(installation, 'dist', part), { recursive: true });
  }
  for (const path of [installation, folder]) chmodSync(path, 0o755);
  expected = (await runHere(soundCache)).graph;
  expect(expected).toContain('src/chain/Link0.java#Link0.pull():5 calls src/chain/Link1.java#Link1.pull() exact');
});

async function runHere(cacheDirectory: string, workspace = folder) {
  const index = await openIndex(workspace, { cacheDirectory, threads: 1 });
  const result = { summary: await index.refresh(), graph: await wholeGraph(index.codebase) };
  await index.close();
  return result;
}

function argumentsFor(cacheDirectory: string, workspace = folder) {
  return [program, JSON.stringify({ installDirectory: installation, folder: workspace, cacheDirectory })];
}

async function runChild(args: string[], options = {}, command = process.execPath) {
  return JSON.parse((await promisify(execFile)(command, args, options)).stdout.toString());
}

function copyOfSoundCache() {
  const cacheDirectory = temporaryFolder();
  cpSync(soundCache, cacheDirectory, { recursive: true });
  return cacheDirectory;
}

const workspaceCacheIn = (cacheDirectory: string) => join(cacheDirectory, readdirSync(cacheDirectory)[0]);
const filesIn = (cacheDirectory: string) => readdirSync(workspaceCacheIn(cacheDirectory));
const strayFilesIn = (cacheDirectory: string) =>
  filesIn(cacheDirectory).filter((name) => !/^manifest$|\.(pack|kuzu)$/.test(name));

describe('a damaged cache', () => {
  const damages = {
    truncated: (path: string) => truncateSync(path, statSync(path).size >> 1),
    emptied: (path: string) => truncateSync(path, 0),
    deleted: (path: string) => rmSync(path),
    'overwritten in the middle': (path: string) => {
      const bytes = readFileSync(path);
      writeFileSync(path, bytes.fill(0x31, bytes.length >> 1, (bytes.length >> 1) + 64));
    },
  };
  const parsesAfterLoss = { kuzu: 0, pack: CLASSES, manifest: CLASSES };
  const cases = Object.keys(parsesAfterLoss).flatMap((part) => Object.keys(damages).map((damage) => [part, damage]));

  test.each(cases)('is repaired when its %s file was %s', async (part, damage) => {
    const cacheDirectory = copyOfSoundCache();
    const name = filesIn(cacheDirectory).find((name) => name.endsWith(part))!;
    const path = join(workspaceCacheIn(cacheDirectory), name);
    damages[damage](path);
    expect(await runHere(cacheDirectory)).toMatchObject({
      graph: expected,
      summary: { parsedFiles: parsesAfterLoss[part], warnings: [] },
    });
    for (const file of filesIn(cacheDirectory).filter((file) => file !== 'manifest')) {
      expect(file).toContain(contentHash(readFileSync(join(workspaceCacheIn(cacheDirectory), file))));
    }
  });

  test('from another version is replaced', async () => {
    const cacheDirectory = copyOfSoundCache();
    const path = join(workspaceCacheIn(cacheDirectory), 'manifest');
    const text = JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8').split('\n')[1]), version: 'older' });
    writeFileSync(path, `${contentHash(text)}\n${text}`);
    expect(await runHere(cacheDirectory)).toMatchObject({ graph: expected, summary: { parsedFiles: CLASSES } });
    expect((await runHere(cacheDirectory)).summary.parsedFiles).toBe(0);
  });

  test('that is deleted while in use is written again', async () => {
    const [workspace, cacheDirectory] = [temporaryFolder(chainOfClasses(3)), temporaryFolder()];
    const index = await openIndex(workspace, { cacheDirectory });
    await index.refresh();
    // Windows does not let the open database be deleted.
    const isDeletable = (name: string) => process.platform !== 'win32' || !name.includes('private');
    for (const name of filesIn(cacheDirectory).filter(isDeletable)) {
      rmSync(join(workspaceCacheIn(cacheDirectory), name), { recursive: true });
    }
    writeFiles(workspace, chainOfClasses(4));
    await index.refresh();
    const graph = await wholeGraph(await indexFolder(workspace));
    expect(await wholeGraph(index.codebase)).toEqual(graph);
    await index.close();
    expect(await runHere(cacheDirectory, workspace)).toMatchObject({ graph, summary: { parsedFiles: 0 } });
  });
});

describe('other processes', () => {
  test('kill -9 at random moments leaves no wrong graph and nothing to clean up', async () => {
    const [workspace, cacheDirectory] = [temporaryFolder(), temporaryFolder()];
    const delays = fc.sample(fc.nat(150), { seed: 9, unbiased: true });
    for (const [round, phase] of ['parsing', 'storing', 'storing', 'resolving'].entries()) {
      // The chain grows by much and by little in turn, so that both bulk loads and transactions are hit.
      writeFiles(workspace, chainOfClasses(CLASSES * (1 + (round >> 1)) + (round % 2)));
      const child = spawn(process.execPath, argumentsFor(cacheDirectory, workspace), {
        stdio: ['ignore', 'ignore', 'pipe'],
      });
      child.stderr.on(
        'data',
        (text) => String(text).includes(phase) && setTimeout(() => child.kill('SIGKILL'), delays[round]),
      );
      await once(child, 'exit');
      expect((await runHere(cacheDirectory, workspace)).graph).toEqual(
        (await runHere(temporaryFolder(), workspace)).graph,
      );
      expect(strayFilesIn(cacheDirectory)).toEqual([]);
    }
  });

  test.each([
    ['has ended', () => spawnSync(process.execPath, ['-v']).pid],
    ['has passed its id on to another program', () => process.ppid],
  ])('a lock whose holder %s is taken over', async (_, holder) => {
    const cacheDirectory = copyOfSoundCache();
    const [lock, aWhileAgo] = [join(workspaceCacheIn(cacheDirectory), 'lock'), new Date(Date.now() - 4000)];
    rmSync(join(workspaceCacheIn(cacheDirectory), 'manifest'));
    writeFileSync(lock, String(holder()));
    utimesSync(lock, aWhileAgo, aWhileAgo);
    expect(await runHere(cacheDirectory)).toMatchObject({ graph: expected, summary: { warnings: [] } });
    expect(filesIn(cacheDirectory)).toContain('manifest');
    expect(strayFilesIn(cacheDirectory)).toEqual([]);
  });

  test('several on one workspace all answer correctly, and share their work', async () => {
    const cacheDirectory = temporaryFolder();
    const editor = await openIndex(folder, { cacheDirectory });
    const [first, second] = await Promise.all([
      runChild(argumentsFor(cacheDirectory)),
      runChild(argumentsFor(cacheDirectory)),
      editor.refresh(),
    ]);
    const later = await runChild(argumentsFor(cacheDirectory));
    for (const graph of [first.graph, second.graph, later.graph, await wholeGraph(editor.codebase)]) {
      expect(graph).toEqual(expected);
    }
    expect(later.summary.parsedFiles).toBe(0);
    await editor.close();
    expect(strayFilesIn(cacheDirectory)).toEqual([]);
  });
});

describe('a place that refuses', () => {
  const notSaved = expect.stringMatching(/could not be saved in .* Free some space/);
  const isWindows = process.platform === 'win32';
  /** Permissions do not bind root, so there the child runs as the user "nobody". */
  const unprivileged = process.getuid?.() === 0 ? { uid: 65534, gid: 65534, cwd: installation } : {};

  test('a cache folder that is a file gives a warning and the whole answer', async () => {
    const cacheDirectory = join(temporaryFolder({ file: '' }), 'file');
    expect(await runHere(cacheDirectory)).toMatchObject({ graph: expected, summary: { warnings: [notSaved] } });
  });

  test.skipIf(isWindows)('so does a read-only one', async () => {
    const cacheDirectory = temporaryFolder();
    chmodSync(cacheDirectory, 0o555);
    const result = await runChild(argumentsFor(cacheDirectory), unprivileged);
    expect(result).toMatchObject({ graph: expected, summary: { warnings: [notSaved] } });
  });

  test.skipIf(isWindows).each(['native', 'wasm'])(
    'so does a disk that takes no more, on the %s build',
    async (build) => {
      const cacheDirectory = temporaryFolder();
      const limited = ['-c', 'ulimit -f 64 && exec "$@"', 'sh', process.execPath, ...argumentsFor(cacheDirectory)];
      const result = await runChild(limited, { env: { ...process.env, CULPRIT_KUZU: build } }, 'sh');
      expect(result).toMatchObject({ graph: expected, summary: { warnings: [notSaved] } });
      expect(strayFilesIn(cacheDirectory)).toEqual([]);
    },
  );

  test.skipIf(isWindows)('an unreadable file or folder is named, and the rest is indexed', async () => {
    const workspace = temporaryFolder({ 'A.java': 'class A {}', 'B.java': '', 'closed/C.java': '' });
    const cacheDirectory = temporaryFolder();
    for (const path of [workspace, cacheDirectory]) chmodSync(path, 0o777);
    for (const path of ['B.java', 'closed']) chmodSync(join(workspace, path), 0);
    const { summary } = await runChild(argumentsFor(cacheDirectory, workspace), unprivileged);
    chmodSync(join(workspace, 'closed'), 0o755);
    const warnings = ['closed', 'B.java'].map(
      (file) => `Skipped ${file}: it cannot be read (EACCES). Check its permissions.`,
    );
    expect(summary).toMatchObject({ files: 1, warnings });
  });

  test('a worker that cannot start ends the refresh with a clear message', async () => {
    const broken = temporaryFolder({ 'dist/index-worker.js': 'throw new Error("damaged");' });
    symlinkSync(join(installDirectory, 'dist/kuzu'), join(broken, 'dist/kuzu'), 'junction');
    const index = await openIndex(folder, { installDirectory: broken, threads: 2 });
    await expect(index.refresh()).rejects.toMatchObject({
      kind: 'index',
      message: expect.stringMatching(/An indexing process stopped .* reinstall Culprit/),
    });
  });

  test('a native Kuzu that does not load gives way to the WebAssembly one, which reads the same cache', async () => {
    writeFileSync(join(installation, 'dist/kuzu/kuzujs.node'), 'not a library');
    const result = await runChild(argumentsFor(copyOfSoundCache()));
    expect(result).toMatchObject({ graph: expected, summary: { parsedFiles: 0, warnings: [] } });
  });
});
