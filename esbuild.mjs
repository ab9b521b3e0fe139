import { build } from 'esbuild';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tsImport } from 'tsx/esm/api';
import { kotlinGrammar } from './scripts/kotlin-grammar.mjs';
import { buildKuzu } from './scripts/kuzu-assets.mjs';
import { thirdPartyNotices } from './scripts/notices.mjs';

const require = createRequire(import.meta.url);

const { versionOfSources } = await tsImport('./src/codebase/cache/cache-version.ts', import.meta.url);

const shared = { bundle: true, outdir: 'dist', logLevel: 'warning', metafile: true };

await mkdir('dist', { recursive: true });
const [node, browser] = await Promise.all([
  build({
    ...shared,
    entryPoints: {
      cli: 'src/cli/main.ts',
      engine: 'src/engine/main.ts',
      extension: 'src/extension/main.ts',
      'index-worker': 'src/codebase/index-worker.ts',
      'scratch-guard': 'src/running/scratch/guard.ts',
    },
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    define: { BUILT_CACHE_VERSION: JSON.stringify(versionOfSources('.')) },
    // The package's ES module entry fails once it is bundled as CommonJS.
    alias: { 'web-tree-sitter': require.resolve('web-tree-sitter') },
  }),
  build({
    ...shared,
    entryPoints: { webview: 'src/webview/main.tsx' },
    platform: 'browser',
    target: 'es2022',
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  }),
  buildKuzu(`${process.platform}-${process.arch}`),
  cp('src/running/builds/culprit.init.gradle', 'dist/culprit.init.gradle'),
  cp('src/running/coverage/java', 'dist/coverage-agent', { recursive: true }),
  cp(require.resolve('web-tree-sitter/web-tree-sitter.wasm'), 'dist/web-tree-sitter.wasm'),
  cp('node_modules/tree-sitter-java/tree-sitter-java.wasm', 'dist/tree-sitter-java.wasm'),
  writeFile('dist/tree-sitter-kotlin.wasm', kotlinGrammar()),
]);

const inputs = Object.keys({ ...node.metafile.inputs, ...browser.metafile.inputs });
await writeFile('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(inputs));
