import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DiskTree } from '../../src/codebase/files/disk-tree';
import { temporaryFolder, writeFiles } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'protocol.file.allow=always'];
const git = (cwd, ...words) => execFileSync('git', [...IDENTITY, ...words], { cwd, stdio: 'pipe' });
// The long name makes version 4 count what it drops in two bytes.
const TRACKED = [`app/log/${'Größe'.repeat(30)}.java`, 'app/log/Logger.java', 'app/shop/CartDraft.java'];

function repository(...initOptions) {
  const files = [...TRACKED, 'app/log/Scratch.java', 'app/shop/OtherDraft.java'];
  const path = temporaryFolder({ '.gitignore': 'log/\n*Draft.java', ...Object.fromEntries(files.map((f) => [f, ''])) });
  git(path, 'init', ...initOptions);
  git(path, 'add', '--force', '.gitignore', ...TRACKED);
  git(path, 'commit', '--message', 'Start');
  return path;
}

const treeOf = (path, excludes = []) => new DiskTree([{ name: 'root', path }], excludes);
const found = async (tree, files?) => (await tree.list(files)).entries.map(({ file }) => file).sort();

describeWith([{ present: findProgram('git'), otherwise: 'Install git.' }], 'a tracked file that is ignored', () => {
  test.each([
    ['a plain repository', [], ['status']],
    ['a SHA-256 repository', ['--object-format=sha256'], ['status']],
    ['an index of version 3', [], ['update-index', '--skip-worktree', TRACKED[1]]],
    ['an index of version 4', [], ['update-index', '--index-version', '4']],
    ['a split index', [], ['update-index', '--split-index']],
  ])('is indexed in %s, and its untracked neighbour is not', async (_, initOptions, command) => {
    const path = repository(...initOptions);
    git(path, ...command);
    expect(await found(treeOf(path))).toEqual(TRACKED);
  });

  test('is indexed in a worktree, a submodule and a subfolder', async () => {
    const [path, worktree] = [repository(), join(temporaryFolder(), 'tree')];
    git(path, 'worktree', 'add', worktree);
    expect(await found(treeOf(worktree))).toEqual(TRACKED);
    expect(await found(treeOf(join(path, 'app')))).toEqual(TRACKED.map((file) => file.slice(4)));
    git(path, 'submodule', 'add', repository(), 'lib');
    expect(await found(treeOf(path), ['lib'])).toEqual(TRACKED.map((file) => `lib/${file}`));
  });

  test("comes in once it is added, unless the user's excludes leave it out", async () => {
    const path = repository();
    const tree = treeOf(path, ['log/']);
    expect(await found(tree)).toEqual(['app/shop/CartDraft.java']);
    git(path, 'add', '--force', 'app/shop/OtherDraft.java');
    expect(await found(tree)).toEqual(['app/shop/CartDraft.java', 'app/shop/OtherDraft.java']);
  });

  test('is all that a damaged index costs', async () => {
    const path = repository();
    writeFiles(path, { 'Main.java': '' });
    writeFileSync(join(path, '.git/index'), readFileSync(join(path, '.git/index')).subarray(0, 120));
    expect(await found(treeOf(path))).toEqual(['Main.java']);
  });
});
