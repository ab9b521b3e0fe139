import { build } from 'esbuild';
import { cp, mkdir, rm } from 'node:fs/promises';
import { existsSync } from 'node:fs';

/**
 * Writes both builds of Kuzu to dist/kuzu/, where the graph's driver loads them at run time.
 * `platform` is as `linux-x64`. Windows gets no native binary, because that one crashes under Electron.
 */
export async function buildKuzu(platform) {
  const bundle = { bundle: true, platform: 'node', keepNames: true, logLevel: 'error' };
  await mkdir('dist/kuzu', { recursive: true });
  await Promise.all([
    // Taken from the package's sources, so that its install script, which may compile Kuzu, need not run.
    build({
      ...bundle,
      entryPoints: ['node_modules/kuzu/kuzu-source/tools/nodejs_api/src_js/index.js'],
      outfile: 'dist/kuzu/native.js',
      external: ['*.node'],
    }),
    build({
      ...bundle,
      entryPoints: ['node_modules/kuzu-wasm/nodejs/sync/index.js'],
      outfile: 'dist/kuzu/wasm.js',
      external: ['../kuzu/kuzu_wasm*'],
    }),
    cp('node_modules/kuzu-wasm/nodejs/kuzu', 'dist/kuzu', { recursive: true }),
  ]);
  const binary = `node_modules/kuzu/prebuilt/kuzujs-${platform}.node`;
  // Removed first: overwriting a library in place crashes the processes that have it loaded.
  await rm('dist/kuzu/kuzujs.node', { force: true });
  if (!platform.startsWith('win32') && existsSync(binary)) await cp(binary, 'dist/kuzu/kuzujs.node');
}
