import { expect, test } from 'vitest';
import { withMovedFiles } from '../../src/extension/code/file-moves';

const saved = (file: string) => ({
  report: 'model/Cart.java',
  suspects: [{ id: `${file}#Cart.total()`, file }],
  fileOrder: [file, 'models/Band.java'],
  inquiries: [{ origin: 'model' }],
  placeTexts: { [`${file}#Cart.total() 1-2`]: ['int total() {', '}'] },
  model: null,
});

test.each([
  ['a file', { from: 'model/Cart.java', to: 'model/Basket.java' }, 'model/Basket.java'],
  ['a folder that is named like a word', { from: 'model', to: 'shop/core' }, 'shop/core/Cart.java'],
])('%s takes its files, ids and tables along, and nothing else', (_, move, file) => {
  expect(withMovedFiles(saved('model/Cart.java'), [move])).toEqual(saved(file));
});

test('a value in which nothing moved is the same value', () => {
  const value = saved('model/Cart.java');
  expect(withMovedFiles(value, [{ from: 'model/Car', to: 'x' }])).toBe(value);
});
