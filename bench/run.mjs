// Bundles a benchmark and runs it. Indexing and ranking are slower under tsx, which names every closure as it is made.
import { buildSync } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const [entry, ...words] = process.argv.slice(2);
const outfile = join(import.meta.dirname, `../.cache/bench/${process.pid}.cjs`);
const define = { __dirname: JSON.stringify(dirname(resolve(entry))) };
buildSync({ entryPoints: [entry], outfile, bundle: true, platform: 'node', packages: 'external', define });
const memory = ['--max-semi-space-size=128', '--max-old-space-size=6000'];
const { status } = spawnSync(process.execPath, [...memory, outfile, ...words], { stdio: 'inherit' });
rmSync(outfile);
process.exit(status ?? 1);
