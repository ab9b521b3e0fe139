import { expect, test } from 'vitest';
import { PAGE_CHARACTERS, Pager } from '../../src/export/pager';

/** Follows every cursor as an agent would, and puts the result together again. */
function readAll(pager, page) {
  expect(JSON.stringify(page).length).toBeLessThanOrEqual(PAGE_CHARACTERS);
  const { more = [], hint, ...result } = page;
  expect(hint).toBe(more.length > 0 ? 'Read on.' : undefined);
  for (const { field, remaining, cursor } of more) {
    const { rest } = readAll(pager, pager.next(cursor));
    expect(rest).toHaveLength(remaining);
    const keys = field.match(/\w+/g);
    const holder = keys.slice(0, -1).reduce((value, key) => value[key], result);
    holder[keys.at(-1)] = holder[keys.at(-1)].concat(rest);
  }
  return result;
}

const steps = (length) => Array.from({ length }, (_, line) => ({ name: 'Outer.Inner.method'.repeat(8), line }));

test.each([
  ['a short result', { callers: steps(3) }],
  ['a long list', { callers: steps(3000) }],
  ['long lists within a list', { suspects: steps(14).map((step) => ({ ...step, chain: steps(200) })), match: 'good' }],
  ['a long text', { name: 'Cart.total', source: 'total += "\\t😀";\n'.repeat(9000) }],
  ['one long line', { evidence: { exceptions: [{ message: `a${'😀'.repeat(40_000)}` }] } }],
])('%s comes in pages that add up to the whole', (_, result) => {
  const pager = new Pager('Read on.');
  expect(readAll(pager, pager.first(result))).toEqual(result);
});

test('the lists that were asked for outlast those inside them', () => {
  const page = new Pager('').first({ suspects: steps(10).map((step) => ({ ...step, chain: steps(500) })) });
  expect(page.suspects).toHaveLength(10);
});

test('an old cursor is refused, and never gives another result', () => {
  const pager = new Pager('');
  const pages = Array.from({ length: 51 }, () => pager.first({ callers: steps(300) }));
  expect(() => pager.next(pages[0].more[0].cursor)).toThrow('too old');
  expect(pager.next(pages[1].more[0].cursor).rest.at(-1).line).toBe(299);
});
