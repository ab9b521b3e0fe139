import fc from 'fast-check';
import { readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isSealed } from '../../src/codebase/cache/seal';
import type { Codebase } from '../../src/codebase/codebase';
import { openIndex } from '../support/codebase';
import { temporaryFolder, writeFiles } from '../support/paths';

const WORDS = ['cart', 'stock', 'price', 'parcel', 'rare'];
const FILES = 40;

const pathOf = (number: number) => `${WORDS[number % 3]}/C${number}.java`;
const sourceOf = (words: string[]) =>
  `class Stock { ${words.map((word, n) => `/** ${word} */ void ${word}${n}() { f("${word}", ${words}); }`).join('\n')} }`;
const workspace = () =>
  temporaryFolder(
    Object.fromEntries(Array.from({ length: FILES }, (_, n) => [pathOf(n), sourceOf(WORDS.slice(n % 3, n % 5))])),
  );

function allPostings(codebase: Codebase) {
  const fields = [
    ...(['name', 'body', 'doc', 'literals'] as const).map((name) => codebase.methodField(name)),
    ...(['text', 'typeNames', 'path'] as const).map((name) => codebase.fileField(name)),
  ];
  return fields.map((field) => [
    Array.from(field.lengths),
    WORDS.map((word) => Object.values(field.postings(word)).map((numbers) => Array.from(numbers))),
  ]);
}

test('after any edits and reopens, a search finds what it does in a fresh index', async () => {
  const [folder, cacheDirectory] = [workspace(), temporaryFolder()];
  const step = fc.record({
    file: fc.nat(FILES + 10),
    words: fc.option(fc.array(fc.constantFrom(...WORDS), { maxLength: 3 }), { freq: 3 }),
    reopens: fc.boolean(),
  });
  let index = await openIndex(folder, { cacheDirectory });
  await index.refresh();
  for (const { file, words, reopens } of fc.sample(step, { seed: 4, numRuns: 14, unbiased: true })) {
    if (words) writeFiles(folder, { [pathOf(file)]: sourceOf(words) });
    else rmSync(join(folder, pathOf(file)), { force: true });
    if (reopens) {
      await index.close();
      index = await openIndex(folder, { cacheDirectory });
    }
    const fresh = await openIndex(folder, { transient: true });
    await Promise.all([index.refresh(), fresh.refresh()]);
    expect(allPostings(index.codebase)).toEqual(allPostings(fresh.codebase));
  }
});

async function reopened() {
  const [folder, cacheDirectory] = [workspace(), temporaryFolder()];
  const first = await openIndex(folder, { cacheDirectory });
  await first.refresh();
  await first.close();
  const index = await openIndex(folder, { cacheDirectory });
  expect(await index.refresh()).toMatchObject({ parsedFiles: 0 });
  const packs = readdirSync(cacheDirectory, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.pack'))
    .map((name) => join(cacheDirectory, name));
  return { folder, cacheDirectory, index, packs, expected: allPostings(first.codebase) };
}

test('what is left on disk can be read, and saved again, after its files were deleted', async () => {
  const { folder, cacheDirectory, index, packs, expected } = await reopened();
  for (const pack of packs) rmSync(pack);
  expect(allPostings(index.codebase)).toEqual(expected);
  writeFiles(folder, { [pathOf(1)]: sourceOf(['rare']) });
  await index.refresh();
  await index.close();
  const next = await openIndex(folder, { cacheDirectory });
  expect(await next.refresh()).toMatchObject({ parsedFiles: 0 });
  expect(await next.codebase.text(pathOf(3))).toBe(sourceOf(['cart', 'stock', 'price']));
});

test('a file that is cut short while in use is named, and the next start repairs it', async () => {
  const { folder, cacheDirectory, index, packs, expected } = await reopened();
  for (const pack of packs) truncateSync(pack, 8);
  await expect(index.codebase.text(pathOf(3))).rejects.toThrow(/\.pack was cut short while it was in use/);
  const next = await openIndex(folder, { cacheDirectory });
  await next.refresh();
  expect(allPostings(next.codebase)).toEqual(expected);
});

test.each([
  ['by a write', () => {}],
  [
    'by a power cut, before the machine started again',
    (pack: string, sealed: number) => utimesSync(pack, 0, sealed - 30),
  ],
])('a sealed file that is damaged %s is checked again, and replaced', async (_, afterwards) => {
  const { folder, cacheDirectory, index, packs, expected } = await reopened();
  await index.close();
  for (const pack of packs) {
    expect(isSealed(pack)).toBe(true);
    const [sealed, bytes] = [statSync(pack).mtimeMs / 1000, readFileSync(pack)];
    writeFileSync(pack, bytes.fill(0, bytes.length >> 1));
    afterwards(pack, sealed);
  }
  const next = await openIndex(folder, { cacheDirectory });
  expect((await next.refresh()).parsedFiles).toBeGreaterThan(0);
  expect(allPostings(next.codebase)).toEqual(expected);
});
