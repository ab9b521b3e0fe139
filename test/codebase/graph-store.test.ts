import fc from 'fast-check';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import type { Relation } from '../../src/codebase/codebase';
import { loadKuzu } from '../../src/codebase/graph/kuzu-driver';
import { indexInline, openIndex } from '../support/codebase';
import { installDirectory, temporaryFolder, writeFiles } from '../support/paths';
import { callLines, wholeGraph } from './graph-lines';
import { editSeries, FIRST_FILES, type Edit } from './random-edits';

const hasNative = existsSync(join(installDirectory, 'dist/kuzu/kuzujs.node'));

describe.each(hasNative ? ['native', 'wasm'] : ['wasm'])('the graph on the %s build of Kuzu', (build) => {
  beforeAll(() => void vi.stubEnv('CULPRIT_KUZU', build));
  afterAll(() => void vi.unstubAllEnvs());

  test('is on that build', async () => expect((await loadKuzu(installDirectory)).build).toBe(build));

  // Elsewhere than on Windows this is a relative name, and the build must not make it absolute by its own rules.
  test.skipIf(build !== 'wasm' || process.platform === 'win32')('opens a path that starts with a drive', async () => {
    const [folder, start] = [temporaryFolder({ 'C:\\Users\\me/keep': '' }), process.cwd()];
    const kuzu = await loadKuzu(installDirectory);
    const path = 'C:\\Users\\me/graph.kuzu';
    process.chdir(folder);
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue('D:\\work');
    try {
      const first = kuzu.open(path);
      first.run('CREATE NODE TABLE T(key INT64 PRIMARY KEY)');
      first.run('CREATE (:T {key: 7})');
      first.run('CHECKPOINT');
      first.close();
      const second = kuzu.open(path);
      expect(second.run('MATCH (t:T) RETURN t.key AS key').map(({ key }) => Number(key))).toEqual([7]);
      second.close();
    } finally {
      cwd.mockRestore();
      process.chdir(start);
    }
    expect(existsSync(join(folder, path))).toBe(true);
  });

  test('answers each relation, with its line', async () => {
    const codebase = await indexInline({
      'Store.java': 'interface Store {\n void add(int n);\n}',
      'Shelf.java': `class Shelf implements Store {
        int units;
        public void add(int n) {
          units = n;
        }
        int count() {
          return units;
        }
      }`,
      'Cart.java': 'class Cart {\n void buy(Store store) {\n\n store.add(1);\n }\n}',
    });
    const ask = async (relation: Relation) =>
      (await codebase.neighbours(codebase.methods, relation)).map(({ origin, method, line, field = '' }) =>
        `${origin.name} ${method.name}:${line} ${field}`.trim(),
      );
    expect(await ask('callees')).toEqual(['Cart.buy Store.add:4']);
    expect(await ask('callers')).toEqual(['Store.add Cart.buy:4']);
    expect(await ask('overridden')).toEqual(['Shelf.add Store.add:2']);
    expect(await ask('overriders')).toEqual(['Store.add Shelf.add:3']);
    expect(await ask('writers')).toEqual(['Shelf.count Shelf.add:4 Shelf.units']);
    expect(await ask('readers')).toEqual(['Shelf.add Shelf.count:7 Shelf.units']);
    expect(await codebase.neighbours([], 'callers')).toEqual([]);
  });

  test('answers alike for a few methods and for more than it lists in a query', async () => {
    const filler = Array.from({ length: 5000 }, (_, number) => `void m${number}() {}`).join('\n');
    const codebase = await indexInline({
      'A.java':
        'class A { int n; int get() { return n; } }\nclass B extends A { int get() { n = 1; return super.get(); } }',
      'Filler.java': `class Filler { ${filler} }`,
    });
    const [first, second, ...others] = codebase.methods;
    for (const relation of ['callees', 'callers', 'overriders', 'overridden', 'writers', 'readers'] as const) {
      const few = await codebase.neighbours([first, second], relation);
      expect(few).toHaveLength(1);
      expect(await codebase.neighbours(codebase.methods, relation)).toEqual(few);
      expect(await codebase.neighbours([few[0].method, ...others], relation)).toEqual([]);
    }
  });

  test('an override that two classes bring about stands once, until both are gone', async () => {
    const folder = temporaryFolder({
      'Base.java': 'class Base { public void run() {} }',
      'Task.java': 'interface Task { void run(); }',
      'A.java': 'class A extends Base implements Task {}',
      'B.java': 'class B extends Base implements Task {}',
    });
    const index = await openIndex(folder);
    const counts = [];
    for (const file of ['none', 'A.java', 'B.java']) {
      rmSync(join(folder, file), { force: true });
      await index.refresh();
      counts.push((await index.codebase.neighbours(index.codebase.methods, 'overriders')).length);
    }
    expect(counts).toEqual([1, 1, 0]);
  });

  test('paths with spaces, quotes, brackets and other scripts stay text', async () => {
    const odd = "it's [a] {b} $c, `d`; 源码";
    const folder = join(temporaryFolder({ [`${odd}/${odd}/A.java`]: 'class A { void a() { a(); } }' }), odd);
    const cacheDirectory = join(temporaryFolder(), odd);
    const index = await openIndex(folder, { cacheDirectory });
    await index.refresh();
    writeFiles(folder, { [`${odd}/B'}) DELETE n --.java`]: 'class B { void b() { new A().a(); } }' });
    await index.refresh();
    await index.close();
    const reopened = await openIndex(folder, { cacheDirectory });
    expect(await reopened.refresh()).toMatchObject({ parsedFiles: 0, warnings: [] });
    expect(await callLines(reopened.codebase)).toEqual(['A.a -> A.a', 'B.b -> A.a']);
  });

  test('any series of edits, renames, deletes and reopens ends in the same graph as a fresh index', async () => {
    const property = fc.asyncProperty(editSeries, async (edits) => {
      const [folder, cacheDirectory] = [temporaryFolder(FIRST_FILES), temporaryFolder()];
      let index = await openIndex(folder, { cacheDirectory });
      await index.refresh();
      for (const { edit, then } of edits) {
        const files = perform(edit, folder);
        if (then === 'reopen') {
          await index.close();
          index = await openIndex(folder, { cacheDirectory });
        }
        const bulkLoads = index['graph'].bulkLoads;
        await index.refresh(then === 'save' ? { files } : {});
        // A bulk load would repair a faulty update, and so hide it from this test.
        expect(index['graph'].bulkLoads).toBe(bulkLoads);
      }
      const fresh = await openIndex(folder);
      expect(await index.refresh({ files: [] })).toMatchObject({ calls: (await fresh.refresh()).calls, warnings: [] });
      expect(await wholeGraph(index.codebase)).toEqual(await wholeGraph(fresh.codebase));
      await Promise.all([index.close(), fresh.close()]);
    });
    const numRuns = Number(process.env.CULPRIT_PROPERTY_RUNS ?? (build === 'native' ? 8 : 1));
    await fc.assert(property, { seed: 2024, numRuns, endOnFailure: true });
  }, 0);
});

/** Returns the files that an editor would report. */
function perform(edit: Edit, folder: string) {
  const path = join(folder, edit.file);
  if (edit.kind === 'write') writeFiles(folder, { [edit.file]: edit.text });
  if (!existsSync(path)) return [];
  if (edit.kind === 'delete') rmSync(path);
  if (edit.kind === 'shift') writeFiles(folder, { [edit.file]: `\n${readFileSync(path, 'utf8')}` });
  if (edit.kind !== 'rename') return [edit.file];
  mkdirSync(dirname(join(folder, edit.to)), { recursive: true });
  renameSync(path, join(folder, edit.to));
  return [edit.file, edit.to];
}
