import { join, resolve } from 'node:path';
import ignore from 'ignore';
import { describe, expect, test } from 'vitest';
import { gitignorePatterns } from '../../src/extension/workspace/excludes';
import { fileOfPath, nameRoots, pathOfFile } from '../../src/extension/workspace/roots';

const top = resolve('/projects');
const shop = { name: 'shop', path: join(top, 'shop') };
const nested = { name: 'core', path: join(top, 'shop', 'core') };

describe('roots', () => {
  test('get names that are unique and hold no slash', () => {
    const folders = ['app', 'app', 'app-2', 'libs/core'].map((name) => ({ name, path: top }));
    expect(nameRoots(folders).map(({ name }) => name)).toEqual(['app', 'app-2', 'app-2-2', 'libs-core']);
  });

  test('one root adds no prefix, and among several the innermost counts', () => {
    const path = join(nested.path, 'src', 'A b.java');
    expect(fileOfPath([shop], path)).toBe('core/src/A b.java');
    expect(fileOfPath([shop, { ...nested, name: 'inner' }], path)).toBe('inner/src/A b.java');
    expect(pathOfFile([shop, nested], 'core/src/A b.java')).toBe(path);
  });

  test('a folder that only starts like a root is outside it, and a name that starts with dots is inside', () => {
    expect(fileOfPath([shop], join(top, 'shop-old', 'A.java'))).toBeUndefined();
    expect(fileOfPath([shop], join(shop.path, '..gen', 'A.java'))).toBe('..gen/A.java');
  });

  test.each(['../secret.txt', 'src/../../secret.txt', join(top, 'secret.txt'), ''])(
    '"%s" is no file of the workspace',
    (file) => {
      expect(pathOfFile([shop], file)).toBeUndefined();
      expect(pathOfFile([shop, nested], `shop/../${file}`)).toBeUndefined();
    },
  );
});

describe('excludes', () => {
  const excluded = (files: string[], ...settings: Record<string, unknown>[]) => {
    const rules = ignore().add(gitignorePatterns(...settings));
    return files.filter((file) => rules.ignores(file));
  };

  test('a bare name means the top of the folder, and ** any depth', () => {
    const files = ['gen/A.java', 'src/gen/B.java', 'src/old/C.java'];
    expect(excluded(files, { gen: true, '**/old': true })).toEqual(['gen/A.java', 'src/old/C.java']);
  });

  test('braces are expanded, nested ones too', () => {
    const files = ['a/X.java', 'b1/X.java', 'b3/X.java'];
    expect(excluded(files, { '{a,b{1,2}}/**': true })).toEqual(['a/X.java', 'b1/X.java']);
  });

  test('a pattern that is switched off later, or depends on a sibling, excludes nothing', () => {
    const settings = [{ '**/gen': true, '**/*.java': { when: '$(basename).kt' } }, { '**/gen': false }];
    expect(excluded(['gen/A.java'], ...settings)).toEqual([]);
  });
});
