import { readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cacheVersion, versionOfSources } from '../../src/codebase/cache/cache-version';
import { JAVA_GRAMMAR } from '../../src/languages/java/syntax/parser';
import { LimitError } from '../../src/languages/limits';
import { Grammar } from '../../src/languages/parsing/grammar';
import { indexInline, openIndex } from '../support/codebase';
import { installDirectory, temporaryFolder, writeFiles } from '../support/paths';
import { callLines, chainOfClasses } from './graph-lines';

test.each([
  ['Map.entry(a, a)', 'getKey()'],
  ['pair(a)', 'getKey()'],
  ['pair(pair(new Map.Entry[] {a}[0] == null ? a : a))', 'getValue()'],
])('a type that doubles on each line by %s is bounded, and the calls after it are found', async (step, getter) => {
  const lines = Array.from({ length: 200 }, (_, n) => `var a${n + 1} = ${step.replace(/\ba\b/g, `a${n}`)};`);
  const index = await openIndex(
    temporaryFolder({
      'A.java': `import java.util.Map; class A {
        static <T> Map.Entry<T, T> pair(T a) { return null; }
        void done(Object o) {}
        void run() { var a0 = Map.entry(1, 1); ${lines.join('\n')} done(a200.${getter}); }
      }`,
    }),
  );
  expect((await index.refresh()).warnings).toEqual([]);
  expect(await callLines(index.codebase)).toContain('A.run -> A.done');
});

test('a type that doubles at each level of one expression is bounded', async () => {
  const codebase = await indexInline({
    'A.java': `import java.util.Map; class A {
      static <T> Map.Entry<T, T> pair(T a) { return null; }
      void run() { ${'pair('.repeat(60)}1${')'.repeat(60)}.getKey(); }
    }`,
  });
  expect(await callLines(codebase)).toEqual(['A.run -> A.pair']);
});

test('a parse that loops in a scanner is stopped, and the next one works', async () => {
  const kotlin = createRequire(import.meta.url).resolve(
    '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
  );
  const readAsset = async (name: string) => readFileSync(name === kotlin ? name : join(installDirectory, 'dist', name));
  const grammar = await Grammar.load(readAsset, { ...JAVA_GRAMMAR, asset: kotlin, sample: 'fun a() = 1\n' });
  const failure = await Promise.resolve()
    .then(() => grammar.parse('class A {\n  val x: Int\n  @Foo'))
    .catch((error) => error);
  expect(failure).toBeInstanceOf(LimitError);
  expect(failure.message).toBe('its parse did not end within 4 s');
  expect(grammar.parse('fun b() = 2\n').root.children).toMatchObject([{ kind: 'function_declaration' }]);
}, 400_000);

test('a worker that dies costs only the file that it died on', async () => {
  // The real worker, which aborts as V8 does without memory when it packs the facts of one file, and exits when it unpacks the bodies of another.
  const dying = temporaryFolder({
    'dist/index-worker.js': `
      const { stringify, parse } = JSON;
      JSON.stringify = (value) => (stringify(value)?.includes('diesParsing') ? process.abort() : stringify(value));
      JSON.parse = (text) => (text.includes('diesResolving') ? process.exit(8) : parse(text));
      require(${JSON.stringify(join(installDirectory, 'dist/index-worker.js'))});`,
  });
  for (const part of ['kuzu', 'web-tree-sitter.wasm', 'tree-sitter-java.wasm']) {
    symlinkSync(join(installDirectory, 'dist', part), join(dying, 'dist', part), 'junction');
  }
  const folder = temporaryFolder({
    ...chainOfClasses(410),
    'A.java': 'class A { void diesParsing() {} }',
    'B.java': 'class B { void b() { diesResolving(); b(); } }',
  });
  const index = await openIndex(folder, { installDirectory: dying, threads: 2 });
  const warnings = [
    expect.stringMatching(
      /^Skipped A\.java: its indexing process stopped \((most likely out of memory|exit code 134)\)/,
    ),
    'The calls in B.java are left out: its indexing process stopped (exit code 8)',
  ];
  expect(await index.refresh()).toMatchObject({ files: 411, calls: 410, warnings });
  // A small job runs on the engine's own thread, which must not meet the same end.
  writeFiles(folder, { 'C.java': 'class C {}' });
  expect(await index.refresh()).toMatchObject({ files: 412, calls: 410, warnings });
});

test('the cache’s version follows the sources that fill it, and the build has the same', () => {
  const files = { 'src/languages/java/a.ts': '1', 'src/webview/b.ts': '1', 'package-lock.json': '1' };
  const versionWith = (change = {}) => versionOfSources(temporaryFolder({ ...files, ...change }));
  expect(versionWith({ 'src/webview/b.ts': '2' })).toBe(versionWith());
  expect(versionWith({ 'src/languages/java/a.ts': '2' })).not.toBe(versionWith());
  expect(versionWith({ 'package-lock.json': '2' })).not.toBe(versionWith());
  const engine = readFileSync(join(installDirectory, 'dist/engine.js'), 'utf8');
  expect(engine.includes(cacheVersion(installDirectory))).toBe(true);
});
