import { expect, test } from 'vitest';
import { labelOf } from '../../src/investigation/tools/labels';
import { indexInline } from '../support/codebase';

test('methods of one name in different modules are told apart by a folder, and others need none', async () => {
  const codebase = await indexInline({
    'admin/src/shop/Items.java': 'class Items { void add(int count) {} void purge() {} }',
    'portal/src/shop/Items.java': 'class Items { void add(int count) {} }',
    'portal/src/shop/old/Items.java': 'class Items { void add(int count) {} }',
  });
  expect(codebase.methods.map((method) => labelOf(method, codebase))).toEqual([
    'Items.add(int) in admin',
    'Items.purge()',
    'Items.add(int) in portal/src/shop/Items.java',
    'Items.add(int) in old',
  ]);
});
