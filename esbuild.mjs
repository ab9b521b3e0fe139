import { build } from 'esbuild';
import { cp, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tsImport } from 'tsx/esm/api';
import { kotlinGrammar } from './scripts/kotlin-grammar.mjs';
import { buildKuzu } from './scripts/kuzu-assets.mjs';
import { thirdPartyNotices } from './scripts/notices.mjs';

const require = createRequire(import.meta.url);

const { versionOfSources } = await tsImport('./src/codebase/cache/cache-version.ts', import.meta.url);

const shared = { bundle: true, outdir: 'dist', logLevel: 'warning', metafile: true };
const forNode = {
  ...shared,
  platform: 'node',
  target: 'node20',
  define: { BUILT_CACHE_VERSION: JSON.stringify(versionOfSources('.')) },
  // The package's ES module entry fails once it is bundled as CommonJS.
  alias: { 'web-tree-sitter': require.resolve('web-tree-sitter') },
};
/** What the bundled CommonJS packages, and Culprit's sources, expect of a module. */
const COMMON_JS_NAMES = `import { createRequire as requireFor } from 'node:module';
import { fileURLToPath as pathOfUrl } from 'node:url';
const require = requireFor(import.meta.url), __filename = pathOfUrl(import.meta.url);
const __dirname = require('node:path').dirname(__filename);`;

await mkdir('dist', { recursive: true });
const [commandLine, node, browser] = await Promise.all([
  // It starts anew for each command, so it is split, and Node compiles the agents and the MCP server only for their use.
  build({
    ...forNode,
    entryPoints: { 'cli-main': 'src/cli/main.ts' },
    format: 'esm',
    splitting: true,
    chunkNames: 'cli-[hash]',
    outExtension: { '.js': '.mjs' },
    banner: { js: COMMON_JS_NAMES },
    // Node reads a file faster that is all ASCII, which the packages' comments are not.
    minifyWhitespace: true,
    lineLimit: 200,
  }),
  build({
    ...forNode,
    entryPoints: {
      engine: 'src/engine/main.ts',
      extension: 'src/extension/main.ts',
      'index-worker': 'src/codebase/index-worker.ts',
      'scratch-guard': 'src/running/scratch/guard.ts',
    },
    external: ['vscode'],
  }),
  build({
    ...shared,
    entryPoints: { webview: 'src/webview/main.tsx' },
    platform: 'browser',
    target: 'es2022',
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  }),
  writeFile('dist/cli.js', "#!/usr/bin/env node\nimport('./cli-main.mjs');\n", { mode: 0o755 }),
  buildKuzu(`${process.platform}-${process.arch}`),
  cp('src/running/builds/culprit.init.gradle', 'dist/culprit.init.gradle'),
  cp('src/running/coverage/java', 'dist/coverage-agent', { recursive: true }),
  cp(require.resolve('web-tree-sitter/web-tree-sitter.wasm'), 'dist/web-tree-sitter.wasm'),
  cp('node_modules/tree-sitter-java/tree-sitter-java.wasm', 'dist/tree-sitter-java.wasm'),
  writeFile('dist/tree-sitter-kotlin.wasm', kotlinGrammar()),
]);

for (const name of await readdir('dist')) {
  if (name.endsWith('.mjs') && !commandLine.metafile.outputs[`dist/${name}`]) await rm(`dist/${name}`, { force: true });
}

const inputs = [commandLine, node, browser].flatMap(({ metafile }) => Object.keys(metafile.inputs));
await writeFile('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(inputs));
