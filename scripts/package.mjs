// Packs what is in dist/ as a vsix: for this machine, for --target NAME, or with --all for every target.
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { cp, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packagedReadme } from './packaged-readme.mjs';

/** The other targets run Kuzu's WebAssembly build, which every vsix holds. */
const NATIVE_TARGETS = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64'];
const TARGETS = [...NATIVE_TARGETS, 'win32-x64', 'win32-arm64', 'universal'];
const NATIVE_BINARY = 'dist/kuzu/kuzujs.node';
const SIZE_LIMIT = 20_000_000;

const { values } = parseArgs({
  options: { target: { type: 'string' }, all: { type: 'boolean' }, out: { type: 'string' } },
});
const { scripts: _scripts, devDependencies: _tools, ...manifest } = JSON.parse(await readFile('package.json', 'utf8'));

/** Works on a copy, so that one build serves every target and dist/ is never changed. */
async function pack(target, packagePath) {
  const staging = await mkdtemp(join(tmpdir(), 'culprit-vsix-'));
  try {
    const files = await listFiles({ packageManager: PackageManager.None });
    for (const file of [...files, '.vscodeignore']) {
      if (file !== NATIVE_BINARY) await cp(file, join(staging, file));
    }
    if (NATIVE_TARGETS.includes(target)) {
      await cp(`node_modules/kuzu/prebuilt/kuzujs-${target}.node`, join(staging, NATIVE_BINARY));
    }
    await writeFile(join(staging, 'package.json'), JSON.stringify(manifest, undefined, 2));
    await writeFile(join(staging, 'README.md'), packagedReadme(await readFile('README.md', 'utf8')));
    await createVSIX({
      cwd: staging,
      packagePath,
      target: target === 'universal' ? undefined : target,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  const { size } = await stat(packagePath);
  if (size > SIZE_LIMIT) throw new Error(`${packagePath} has ${size} bytes, over the limit of ${SIZE_LIMIT}.`);
}

function usageError(message) {
  console.error(message);
  process.exit(2);
}

if (values.target && !TARGETS.includes(values.target)) usageError(`--target is one of ${TARGETS.join(', ')}.`);
if (values.all && values.out) usageError('--out names one file, so it does not go with --all.');
const thisMachine = TARGETS.find((target) => target === `${process.platform}-${process.arch}`) ?? 'universal';
for (const target of values.all ? TARGETS : [values.target ?? thisMachine]) {
  await pack(target, resolve(values.out ?? `${manifest.name}-${manifest.version}-${target}.vsix`));
}
