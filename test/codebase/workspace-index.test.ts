import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { SourceTree } from '../../src/codebase/source-tree';
import { termsOf } from '../../src/codebase/text/terms';
import { MAX_NESTING } from '../../src/languages/parsing/tree';
import { indexInline, openIndex } from '../support/codebase';
import { temporaryFolder, writeFiles } from '../support/paths';
import { callLines, chainOfClasses, wholeGraph } from './graph-lines';

const SHOP = {
  'Store.java': 'class Store { void add(long n) {} }',
  'Cart.java': 'class Cart { Store store; void buy() { store.add(1); } }',
};

async function indexed(files: Record<string, string | Uint8Array>) {
  const [folder, cacheDirectory] = [temporaryFolder(files), temporaryFolder()];
  const index = await openIndex(folder, { cacheDirectory });
  const summary = await index.refresh();
  const reopen = async () => {
    await index.close();
    return openIndex(folder, { cacheDirectory });
  };
  return { folder, cacheDirectory, index, summary, reopen };
}

describe('what a codebase answers', () => {
  test('methods, types, text fields and bundle messages', async () => {
    const codebase = await indexInline({
      'src/main/java/shop/OrderBook.java': `package shop;
        class OrderBook {
          /** Ships every parcel. */
          void shipAll() {
            new Thread(new Runnable() {
              public void run() { log("parcel lost"); }
            });
          }
          static class Page { Page() {} }
        }`,
      'src/test/java/shop/BookTest.java': 'class BookTest {}',
      'src/main/resources/messages.properties': Buffer.from('lost=Paket übersehen', 'latin1'),
    });
    const [book] = codebase.files;
    expect(codebase.files.map(({ isTest }) => isTest)).toEqual([false, true]);
    expect([3, 5, 6].map((line) => codebase.methodAt(book.file, line)?.name)).toEqual([
      undefined,
      'OrderBook.shipAll',
      'OrderBook$1.run',
    ]);
    const [shipAll] = codebase.methodsNamed('shipAll');
    expect(codebase.method(shipAll.id)).toBe(shipAll);
    expect(codebase.typesNamed('Page').map(({ type }) => type.name)).toEqual(['OrderBook.Page']);
    const methodsWith = (field, word) =>
      Array.from(codebase.methodField(field).postings(termsOf(word)[0]).documents, (n) => codebase.methods[n].name);
    expect(methodsWith('doc', 'parcels')).toEqual(['OrderBook.shipAll']);
    expect(methodsWith('body', 'thread')).toEqual(['OrderBook.shipAll']);
    expect(methodsWith('name', 'page')).toEqual(['OrderBook.Page.<init>']);
    expect(methodsWith('literals', 'lost')).toContain('OrderBook$1.run');
    expect([...codebase.fileField('path').postings('test').documents]).toEqual([1]);
    expect([...codebase.fileField('typeNames').postings('book').documents]).toEqual([0, 1]);
    expect(codebase.bundleMessages).toEqual([
      { file: 'src/main/resources/messages.properties', key: 'lost', text: 'Paket übersehen' },
    ]);
  });

  test('inheritance is the resolver’s, so namesakes stay apart', async () => {
    const codebase = await indexInline({
      'shop/Handler.java': 'package shop; public interface Handler {}',
      'mail/Handler.java': 'package mail; public interface Handler {}',
      'app/Both.java':
        'package app; import mail.*; class Sender implements Handler { class Till implements shop.Handler {} }',
    });
    const [mail, shop] = codebase.typesNamed('Handler');
    expect([mail, shop].map((type) => codebase.subtypesOf(type).map(({ type }) => type.name))).toEqual([
      ['Sender'],
      ['Sender.Till'],
    ]);
    expect(codebase.supertypesOf(codebase.typesNamed('Till')[0])).toEqual([shop]);
  });

  test('the files that were found and are not searched, with the reason', async () => {
    const codebase = await indexInline({
      ...SHOP,
      'Binary.java': new Uint8Array(100),
      'Job.scala': '',
      'notes.txt': '',
    });
    expect(codebase.unindexed).toEqual([
      { file: 'Binary.java', reason: 'it holds binary data, not Java source' },
      { file: 'Job.scala', reason: 'Culprit does not read Scala', otherLanguage: 'Scala' },
    ]);
  });

  test('an id is found when its path holds the separator', async () => {
    const codebase = await indexInline({ 'a#b/A.java': 'class A { static {} static {} }' });
    expect(codebase.method('a#b/A.java#A.<clinit>#2')).toBe(codebase.methods[1]);
  });

  test('a transient index answers alike and writes nothing', async () => {
    const cacheDirectory = temporaryFolder();
    const index = await openIndex(temporaryFolder(SHOP), { cacheDirectory, transient: true });
    await index.refresh();
    expect(await callLines(index.codebase)).toEqual(['Cart.buy -> Store.add']);
    await index.close();
    expect(readdirSync(cacheDirectory)).toEqual([]);
  });

  test('the way a file was saved makes no difference', async () => {
    const text = 'class Größe {\n  // é\n  void a() {\n    b();\n  }\n  void b() {}\n}\n';
    const expected = await wholeGraph(await indexInline({ 'A.java': text }));
    expect(expected).toContain('A.java#Größe.a():4 calls A.java#Größe.b() exact');
    const forms = [
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      `\ufeff${text}`,
      Buffer.from(text, 'latin1'),
      Buffer.from(`\ufeff${text}`, 'utf16le'),
    ];
    for (const form of forms) expect(await wholeGraph(await indexInline({ 'A.java': form }))).toEqual(expected);
  });

  test('code nested almost to the limit is resolved', async () => {
    const depth = MAX_NESTING / 2 - 10;
    const codebase = await indexInline({
      'A.java': `class A { int a(int n) { return ${'a('.repeat(depth)}1${')'.repeat(depth)}; } }`,
    });
    expect(await callLines(codebase)).toEqual(['A.a -> A.a']);
  });

  test('a file that does not parse is indexed as far as it goes', async () => {
    const codebase = await indexInline({ 'A.java': 'class A { void a() { b(); } void b() { int x = ; } }' });
    expect(await callLines(codebase)).toEqual(['A.a -> A.b']);
  });
});

describe('following edits', () => {
  test('a changed signature re-resolves callers in other files, without parsing them', async () => {
    const { folder, index } = await indexed(SHOP);
    writeFiles(folder, { 'Store.java': 'class Store { void add(long n) {} void add(int n) {} }' });
    expect(await index.refresh({ files: ['Store.java'] })).toMatchObject({ parsedFiles: 1, methods: 3, calls: 1 });
    const [call] = await index.codebase.neighbours(index.codebase.methodsNamed('buy'), 'callees');
    expect(call.method.id).toBe('Store.java#Store.add(int)');
  });

  test('an edit that keeps the size and the time of a file is seen', async () => {
    const { folder, index } = await indexed(SHOP);
    const { atime, mtime } = statSync(join(folder, 'Cart.java'));
    writeFiles(folder, { 'Cart.java': SHOP['Cart.java'].replace('buy', 'pay') });
    utimesSync(join(folder, 'Cart.java'), atime, mtime);
    await index.refresh();
    expect(await callLines(index.codebase)).toEqual(['Cart.pay -> Store.add']);
  });

  test('an unsaved editor counts until it is given up, and never after a reopen', async () => {
    const { index, reopen } = await indexed(SHOP);
    const namesAfterBuffer = async (text: string | null) => {
      index.setBuffer('Cart.java', text);
      await index.refresh({ files: [] });
      return index.codebase.file('Cart.java')!.methods.map(({ name }) => name);
    };
    expect(await namesAfterBuffer('class Cart { void pay() {} }')).toEqual(['Cart.pay']);
    expect(await namesAfterBuffer(null)).toEqual(['Cart.buy']);
    await namesAfterBuffer('class Cart {}');
    const reopened = await reopen();
    await reopened.refresh();
    expect(await callLines(reopened.codebase)).toEqual(['Cart.buy -> Store.add']);
  });

  test('a snapshot keeps its text, lines and postings after later refreshes', async () => {
    const { folder, index } = await indexed(SHOP);
    const snapshot = index.codebase;
    const [graph, body] = [await wholeGraph(snapshot), snapshot.methodField('body')];
    writeFiles(folder, { 'Cart.java': 'class Cart { void zebra() {}\n\n Store store; void buy() { store.add(1); } }' });
    await index.refresh();
    expect(index.codebase.methodField('body').postings('zebra').documents).toHaveLength(1);
    expect(body.postings('zebra').documents).toHaveLength(0);
    expect(await snapshot.text('Cart.java')).toBe(SHOP['Cart.java']);
    expect(await wholeGraph(snapshot)).toEqual(graph);
  });

  test('a rename, a touch and a return to earlier content parse nothing', async () => {
    const { folder, index } = await indexed(SHOP);
    writeFiles(folder, { 'Store.java': 'class Store {}' });
    await index.refresh();
    writeFiles(folder, SHOP);
    renameSync(join(folder, 'Cart.java'), join(folder, 'Basket.java'));
    expect(await index.refresh()).toMatchObject({ parsedFiles: 0, files: 2, calls: 1 });
  });

  test('a saved .gitignore is applied to the whole workspace', async () => {
    const { folder, index } = await indexed(SHOP);
    writeFiles(folder, { '.gitignore': 'Store.java' });
    expect(await index.refresh({ files: ['.gitignore'] })).toMatchObject({ files: 1, calls: 0 });
  });

  test('refreshes that overlap run in turn', async () => {
    const index = await openIndex(temporaryFolder(SHOP));
    const summaries = await Promise.all([index.refresh({ files: ['Cart.java'] }), index.refresh(), index.refresh()]);
    expect(summaries.map(({ parsedFiles, calls }) => [parsedFiles, calls])).toEqual([
      [2, 1],
      [0, 1],
      [0, 1],
    ]);
  });
});

describe('large jobs', () => {
  test('workers build the same graph as one thread, and report each phase', async () => {
    const folder = temporaryFolder(chainOfClasses(420));
    const [shared, alone] = [await openIndex(folder, { threads: 2 }), await openIndex(folder, { threads: 1 })];
    const phases = new Set<string>();
    expect(await shared.refresh({ onProgress: ({ phase }) => phases.add(phase) })).toMatchObject({ calls: 420 });
    await alone.refresh();
    expect(await wholeGraph(shared.codebase)).toEqual(await wholeGraph(alone.codebase));
    expect([...phases]).toEqual(['finding', 'parsing', 'resolving', 'storing']);
  });

  test('a cancelled refresh leaves the index as it was, and its parses outlive the process', async () => {
    const { folder, index, reopen } = await indexed(SHOP);
    writeFiles(folder, chainOfClasses(100));
    const controller = new AbortController();
    const onProgress = ({ done }) => done >= 30 && controller.abort();
    await expect(index.refresh({ signal: controller.signal, onProgress })).rejects.toMatchObject({ kind: 'cancelled' });
    expect(await callLines(index.codebase)).toEqual(['Cart.buy -> Store.add']);
    const summary = await (await reopen()).refresh();
    expect(summary).toMatchObject({ files: 102, calls: 101 });
    expect(summary.parsedFiles).toBeLessThanOrEqual(70);
  });

  test('the files of a cancelled refresh are looked at by the next', async () => {
    const { folder, index } = await indexed(SHOP);
    rmSync(join(folder, 'Store.java'));
    await expect(index.refresh({ files: ['Store.java'], signal: AbortSignal.abort() })).rejects.toThrow('cancelled');
    expect(await index.refresh({ files: [] })).toMatchObject({ files: 1 });
  });
});

describe('the cache', () => {
  test('a reopen parses nothing, repeats the warnings, and leaves the workspace untouched', async () => {
    const files = {
      ...SHOP,
      'Binary.java': new Uint8Array(100),
      'Deep.java': `class Deep { int x = ${'('.repeat(MAX_NESTING * 2)}1${')'.repeat(MAX_NESTING * 2)}; }`,
      'Huge.java': `class Huge {} //${'x'.repeat(2 ** 21)}`,
    };
    const { folder, summary, reopen } = await indexed(files);
    expect(summary.warnings).toEqual([
      expect.stringMatching(/Binary\.java.*binary/),
      expect.stringMatching(new RegExp(`Deep\\.java.*${MAX_NESTING}`)),
      expect.stringMatching(/Huge\.java.*2 MB/),
    ]);
    expect(await (await reopen()).refresh()).toEqual({ ...summary, parsedFiles: 0, milliseconds: expect.any(Number) });
    expect(readdirSync(folder).sort()).toEqual(Object.keys(files).sort());
  });

  test('old facts do not pile up', async () => {
    // Random digits do not compress, so each version of the file takes about 150 kB.
    const version = () => ({ 'A.java': `class A {} // ${randomBytes(150_000).toString('hex')}` });
    const { folder, cacheDirectory, index } = await indexed(version());
    for (let edit = 0; edit < 20; edit++) {
      writeFiles(folder, version());
      await index.refresh();
    }
    await index.close();
    const packs = readdirSync(cacheDirectory, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.pack'),
    );
    expect(packs.reduce((sum, name) => sum + statSync(join(cacheDirectory, name)).size, 0)).toBeLessThan(1_500_000);
  });

  test('the cache of a workspace that has not been opened for a month is removed, and nothing else', async () => {
    const names = [
      'old-0123456789ab/manifest',
      'recent-0123456789ab/manifest',
      'other-0123456789ab/notes',
      'mine/manifest',
    ];
    const cacheDirectory = temporaryFolder(Object.fromEntries(names.map((name) => [name, ''])));
    for (const name of [names[0], names[2], names[3]]) utimesSync(join(cacheDirectory, dirname(name)), 0, 0);
    await (await openIndex(temporaryFolder(SHOP), { cacheDirectory })).refresh();
    expect(names.filter((name) => existsSync(join(cacheDirectory, name)))).toEqual(names.slice(1));
  });

  test('a copy of the cache moves on to another tree, under the same path rules', async () => {
    const treeOf = (files: Record<string, string>): SourceTree => ({
      list: async () => ({ entries: Object.entries(files).map(([file, stamp]) => ({ file, stamp })), warnings: [] }),
      read: async (file) => Buffer.from(files[file]),
    });
    const [original, copy] = [temporaryFolder(), temporaryFolder()];
    const first = await openIndex('project', { cacheDirectory: original, tree: treeOf(SHOP) });
    await first.refresh();
    await first.close();
    cpSync(original, copy, { recursive: true });
    const added = {
      'Till.java': 'class Till {}',
      'target/Made.java': 'class Made {}',
      '.old/Old.java': 'class Old {}',
    };
    const second = await openIndex('project', { cacheDirectory: copy, tree: treeOf({ ...SHOP, ...added }) });
    expect(await second.refresh()).toMatchObject({ files: 3, parsedFiles: 1, calls: 1 });
  });
});

test.each([
  ['a missing folder', () => join(temporaryFolder(), 'gone'), /gone does not exist\. Choose/],
  ['a file', () => join(temporaryFolder(SHOP), 'Cart.java'), /is a file, not a folder\. Choose/],
  ['a folder with no Java', () => temporaryFolder({ 'a.properties': '' }), /No Java.* files were found in .* Choose/],
])('%s is refused with the cause and the next step', async (_, folder, message) => {
  const index = await openIndex(folder());
  await expect(index.refresh()).rejects.toMatchObject({ kind: 'input', message: expect.stringMatching(message) });
});
