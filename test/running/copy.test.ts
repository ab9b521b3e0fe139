import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyRoots } from '../../src/running/scratch/copy-tree';
import { temporaryFolder, writeFiles } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';

test('nothing written through a link in the copy lands outside it', async () => {
  const parent = temporaryFolder({ 'shop/src/a.txt': 'inside', 'shared/b.txt': 'outside' });
  const [source, copy] = [join(parent, 'shop'), join(temporaryFolder(), 'shop')];
  const links = {
    'shop/in': 'shop/src',
    'shop/out': 'shared',
    'shop/up': '.',
    'shared/back': 'shop/src',
    'shared/loop': 'shared',
    'shop/gone': 'gone',
  };
  for (const [link, to] of Object.entries(links)) symlinkSync(join(parent, to), join(parent, link), 'junction');
  await copyRoots([{ source, copy }]);

  expect(readdirSync(copy).sort()).toEqual(['in', 'out', 'src']);
  writeFiles(copy, { 'in/a.txt': 'changed', 'out/b.txt': 'changed', 'out/back/new.txt': 'new' });
  expect(readdirSync(join(copy, 'src')).sort()).toEqual(['a.txt', 'new.txt']);
  expect(readdirSync(join(source, 'src'))).toEqual(['a.txt']);
  expect(['shop/src/a.txt', 'shared/b.txt'].map((file) => readFileSync(join(parent, file), 'utf8'))).toEqual([
    'inside',
    'outside',
  ]);
});

const SETTINGS = ['user.name=T', 'user.email=t@example.com', 'protocol.file.allow=always'];
const git = (cwd: string, ...words: string[]) =>
  String(execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...words], { cwd, stdio: 'pipe' }));

function repository(...options: string[]) {
  const folder = temporaryFolder({ 'a.txt': 'a' });
  git(folder, 'init', '-q', ...options);
  git(folder, 'add', '.');
  git(folder, 'commit', '-m', 'First');
  return folder;
}

const REPOSITORIES = {
  'a plain repository': () => repository(),
  'a SHA-256 repository': () => repository('--object-format=sha256'),
  'a split index'() {
    const folder = repository();
    git(folder, 'update-index', '--split-index');
    return folder;
  },
  'a worktree'() {
    const [main, folder] = [repository(), join(temporaryFolder(), 'side')];
    git(main, 'worktree', 'add', folder);
    git(main, 'commit', '--allow-empty', '-m', 'Elsewhere');
    return folder;
  },
  'a submodule'() {
    const outer = repository();
    git(outer, 'submodule', 'add', repository(), 'inner');
    return join(outer, 'inner');
  },
};

describeWith([{ present: findProgram('git'), otherwise: 'git is not on PATH: install it.' }], 'git', () => {
  test.each(Object.entries(REPOSITORIES))(
    'works in the copy of a copy of %s, and writes only there',
    async (_, create) => {
      const [source, start, copy] = [create(), join(temporaryFolder(), 'start'), join(temporaryFolder(), 'copy')];
      await copyRoots([{ source, copy: start }]);
      await copyRoots([{ source: start, copy }]);
      expect(git(copy, 'status', '--porcelain')).toBe('');
      git(copy, 'commit', '--allow-empty', '-m', 'Second');
      expect([copy, source].map((cwd) => git(cwd, 'log', '--format=%s'))).toEqual(['Second\nFirst\n', 'First\n']);
    },
  );
});
