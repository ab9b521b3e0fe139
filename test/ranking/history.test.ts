import { existsSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cacheFolderOf } from '../../src/codebase/cache/index-cache';
import { openHistory, type History } from '../../src/codebase/history/history';
import { indexExample } from '../support/codebase';
import { temporaryFolder } from '../support/paths';
import { describeWith } from '../support/programs';
import { rank } from './rank';
import { gitRequirements, newRepository } from './repository';

const cart = (statement: string) => `class Cart {\n  void add() {\n    ${statement}\n  }\n}\n`;
const messagesOf = (history: History | undefined, file: string) =>
  history?.commitsByFile.get(file)?.map(({ message }) => message);

function shop() {
  const repository = newRepository();
  repository.commit('Start', { 'shop/Cart.java': cart('') });
  const counted = repository.commit('Count units', { 'shop/Cart.java': cart('units = units + 1;') });
  repository.commit('Fix the count\n\nSigned-off-by: Test', { 'shop/Cart.java': cart('units = units + added;') });
  return { ...repository, counted };
}

/** The last history is remembered in memory until another is asked for. */
const forgetLatest = () => openHistory(shop().roots);

describeWith(gitRequirements, 'history', () => {
  test('tells which commits changed a file and wrote a line', async () => {
    const history = await openHistory(shop().roots);
    expect(history?.commits).toEqual([
      { age: 0, days: 0, message: 'Fix the count', files: ['shop/Cart.java'], lines: ['units = units + added;'] },
      { age: 1, days: 1, message: 'Count units', files: ['shop/Cart.java'], lines: ['units = units + 1;'] },
    ]);
  });

  test('shows nothing that came after the revision', async () => {
    const { roots, counted } = shop();
    const history = await openHistory(roots, { revision: counted });
    expect(history?.commits).toMatchObject([{ age: 0, message: 'Count units', lines: ['units = units + 1;'] }]);
  });

  test('follows a file that moved, to a path with spaces and accents', async () => {
    const { roots, git, commit } = shop();
    git('mv', 'shop', 'le café');
    commit('Move');
    const history = await openHistory(roots);
    expect(messagesOf(history, 'le café/Cart.java')).toEqual(['Move', 'Fix the count', 'Count units']);
    expect(history?.commits[1]).toMatchObject({ files: ['le café/Cart.java'], lines: ['units = units + added;'] });
  });

  test('names files as the workspace does, in a subfolder and among several roots', async () => {
    const inner = { name: 'inner', path: join(shop().folder, 'shop') };
    expect((await openHistory([inner]))?.commits[0]).toMatchObject({
      files: ['Cart.java'],
      lines: ['units = units + added;'],
    });
    const history = await openHistory([{ name: 'plain', path: temporaryFolder() }, inner]);
    expect(messagesOf(history, 'inner/Cart.java')).toEqual(['Fix the count', 'Count units']);
  });

  test('is absent without a repository, a commit or a past', async () => {
    const repository = newRepository();
    expect(await openHistory([{ name: 'plain', path: temporaryFolder() }])).toBeUndefined();
    expect(await openHistory(repository.roots)).toBeUndefined();
    repository.commit('Import', { 'Cart.java': cart('') });
    expect(await openHistory(repository.roots)).toBeUndefined();
    expect(await openHistory(shop().roots, { revision: '--all' })).toBeUndefined();
  });

  test('is remembered until the next commit', async () => {
    const { roots, commit } = shop();
    expect(await openHistory(roots)).toBe(await openHistory(roots));
    commit('Clear', { 'shop/Cart.java': cart('') });
    expect((await openHistory(roots))?.commits[0]?.message).toBe('Clear');
  });

  test("is read back from the index's folder, and read afresh if that is damaged", async () => {
    const { roots } = shop();
    const cacheDirectory = temporaryFolder();
    const first = await openHistory(roots, { cacheDirectory });
    const file = join(cacheFolderOf(cacheDirectory, roots), 'history');
    utimesSync(file, 0, 0);
    await forgetLatest();
    expect(await openHistory(roots, { cacheDirectory })).toEqual(first);
    expect(statSync(file).mtimeMs).toBe(0);

    writeFileSync(file, readFileSync(file, 'latin1').replace('Count', 'Mount'), 'latin1');
    await forgetLatest();
    expect(await openHistory(roots, { cacheDirectory })).toEqual(first);
  });

  test("does not take a shallow clone's oldest commit for a change to every file", async () => {
    const { folder, git } = shop();
    const path = temporaryFolder();
    git('clone', '--depth=2', pathToFileURL(folder).href, path);
    expect(messagesOf(await openHistory([{ name: 'shallow', path }]), 'shop/Cart.java')).toEqual(['Fix the count']);
  });

  test('fetches nothing in a partial clone, and still knows the files', async () => {
    const { folder, git } = shop();
    const path = temporaryFolder();
    git('config', 'uploadpack.allowFilter', 'true');
    git('clone', '--filter=blob:none', '--no-checkout', pathToFileURL(folder).href, path);
    const history = await openHistory([{ name: 'partial', path }]);
    expect(messagesOf(history, 'shop/Cart.java')).toEqual(['Fix the count', 'Count units']);
    expect(history?.commits.map(({ lines }) => lines)).toEqual([[''], ['']]);
  });

  test('shows the whole past once a shallow clone has been deepened', async () => {
    const { folder, git } = shop();
    const [path, cacheDirectory] = [temporaryFolder(), temporaryFolder()];
    const roots = [{ name: 'shallow', path }];
    git('clone', '--depth=2', pathToFileURL(folder).href, path);
    expect((await openHistory(roots, { cacheDirectory }))?.commits).toHaveLength(1);
    git('-C', path, 'fetch', '--unshallow');
    expect((await openHistory(roots, { cacheDirectory }))?.commits).toHaveLength(2);
  });

  test('does not keep a read that was cut short', async () => {
    const { folder, roots, git, counted } = shop();
    const cacheDirectory = temporaryFolder();
    const blob = git('rev-parse', `${counted}^:shop/Cart.java`);
    const object = join(folder, '.git/objects', blob.slice(0, 2), blob.slice(2));
    const oldestLines = async () => (await openHistory(roots, { cacheDirectory }))?.commits[1]?.lines;
    renameSync(object, `${object}.away`);
    expect(await oldestLines()).toEqual(['']);
    await forgetLatest();
    expect(await oldestLines()).toEqual(['']);
    renameSync(`${object}.away`, object);
    expect(await oldestLines()).toEqual(['units = units + 1;']);
  });

  test("has a submodule's commits among the others, by their dates", async () => {
    const { folder, roots, git, commit } = newRepository();
    commit('Start', { 'App.java': cart('') });
    git('-c', 'protocol.file.allow=always', 'submodule', 'add', pathToFileURL(shop().folder).href, 'libs/cart');
    commit('Add the cart');
    commit('Nothing', { 'notes.txt': '' });
    commit('Use the cart', { 'App.java': cart('cart.add();') });
    const history = await openHistory(roots);
    expect(history?.commits.map(({ message, files }) => [message, ...files])).toEqual([
      ['Use the cart', 'App.java'],
      ['Fix the count', 'libs/cart/shop/Cart.java'],
      ['Count units', 'libs/cart/shop/Cart.java'],
    ]);
    const below = await openHistory([{ name: 'libs', path: join(folder, 'libs') }]);
    expect(messagesOf(below, 'cart/shop/Cart.java')).toEqual(['Fix the count', 'Count units']);
  });

  test('says so when git refuses a repository that another user owns', async () => {
    const { roots, folder } = shop();
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
    vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
    vi.stubEnv('GIT_CONFIG_GLOBAL', join(folder, 'none'));
    const history = await openHistory(roots);
    const { warnings } = await rank(await indexExample(), 'The export tariff is wrong', { history });
    expect(warnings).toContainEqual(
      expect.stringMatching(/history of .* was not used.* run: git config .*safe\.directory/),
    );
  });

  test("is the same whatever the repository's configuration, and runs none of its programs", async () => {
    const { roots, git, commit } = shop();
    commit('Add attributes', { '.gitattributes': '*.java diff=custom\n' });
    const plain = await openHistory(roots);
    const marker = join(temporaryFolder(), 'ran').replaceAll('\\', '/');
    const program = `touch "${marker}"; cat`;
    const programs = ['diff.external', 'diff.custom.textconv', 'diff.custom.command', 'core.pager', 'core.fsmonitor'];
    for (const key of programs) git('config', key, program);
    for (const key of ['diff.mnemonicPrefix', 'log.showSignature', 'diff.renames']) git('config', key, 'true');
    git('config', 'color.ui', 'always');
    await forgetLatest();
    expect(await openHistory(roots)).toEqual(plain);
    expect(existsSync(marker)).toBe(false);
  });
});
