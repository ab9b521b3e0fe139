import { beforeAll, expect, test } from 'vitest';
import type { Codebase } from '../../../src/codebase/codebase';
import { indexInline } from '../../support/codebase';
import { rank } from '../rank';
import { evidenceOf } from './evidence-of';

let codebase: Codebase;
beforeAll(async () => {
  codebase = await indexInline({
    'shop/Cart.java': 'package shop; class Cart { void addItem() {} }',
    'shop/Tables.java': `package shop; class Tables {}${' '.repeat(2_200_000)}`,
    'shop/Basket.groovy': 'package shop\nclass Basket { def addItem() {} }',
    'web/CartView.vue': '<template></template>',
  });
});

const GROOVY = /points into shop\/Basket\.groovy, which was not searched: .*Groovy/;

test.each([
  ['at shop.Basket.addItem(Basket.groovy:2)', GROOVY],
  ['at shop.Basket.addItem(Basket.groovy:2)\nat shop.Cart.addItem(Cart.java:1)', GROOVY],
  ['Basket.addItem fails', GROOVY],
  ['See shop/Basket.groovy', GROOVY],
  ['CartView stays blank', /web\/CartView\.vue, which was not searched/],
  ['at shop.Tables.load(Tables.java:1)', /shop\/Tables\.java, which was not searched: .*larger/],
  [
    'at shop.Cart.addItem(Cart.java:1)\nat jobs.Job.run(Job.scala:4)',
    /frames in Scala, and Scala files are not searched/,
  ],
  [
    'TypeError: x is undefined\n    at render (https://shop.test/app.4f2a.js:1:2045)',
    /JavaScript files are not searched/,
  ],
])('%j is told', async (text, warning) => {
  const { warnings, isFromAnotherProject, namedMethods } = await evidenceOf(`Broken\n\n${text}`, codebase);
  expect(warnings).toEqual([expect.stringMatching(warning)]);
  expect({ isFromAnotherProject, namedMethods }).toEqual({ isFromAnotherProject: false, namedMethods: [] });
});

test.each([
  'at org.db.Tables.load(Tables.java:1)\nat shop.Cart.addItem(Cart.java:1)',
  'at shop.Cart.addItem(Cart.java:1)\nat scala.Option.map(Option.scala:4)',
  'Basket totals are wrong under Node.js',
])('%j needs no warning', async (text) =>
  expect((await evidenceOf(`Broken\n\n${text}`, codebase)).warnings).toEqual([]),
);

test('other languages of the workspace are named when nothing fits the report well', async () => {
  const told = "The workspace's Groovy and Vue files were not searched.";
  expect((await rank(codebase, 'The spinner never stops')).warnings).toContain(told);
  expect((await rank(codebase, 'Cart.addItem fails')).warnings).toEqual([]);
});
