import { beforeAll, expect, test } from 'vitest';
import type { Codebase } from '../../../src/codebase/codebase';
import { indexInline } from '../../support/codebase';
import { evidenceOf } from './evidence-of';

let codebase: Codebase;
beforeAll(async () => {
  codebase = await indexInline({
    'src/main/java/Shop.java': `class Shop {
      static final String SOLD_OUT = "Nothing left on the shelf for %s";
      static final String CARD_KEY = "card.declined";
      void slf4j() { log.warn("Dropping {} parcels for route {} after timeout", 1, 2); }
      void printf() { fail(String.format("Weight %.2f exceeds the %,d gram limit", 1.0, 2)); }
      void joined() {
        fail("Coupon " + code + " expired on "
            + day + " at midnight");
      }
      void lengthy() { fail("The warehouse refused the booking because the dock was closed for the public holiday"); }
      void constant() { fail(SOLD_OUT); }
      void bundled() { fail(bundle.getString("address.missing")); }
      void bundledByConstant() { fail(bundle.getString(CARD_KEY)); }
      void chinese() { fail("库存不足，无法下单" + sku); }
      void first() { fail("Quantity must be positive"); }
      void second() { fail("Quantity must be positive"); }
      void unique() { fail("Discount must be positive"); }
      void setting() { get("shop.max-parcels"); load("com.shop.plugins"); get("configuration"); }
      void vague() { fail("expired on"); fail("order"); }
    }`,
    'src/main/resources/messages.properties':
      "address.missing=Customer {0} doesn''t have a delivery address\ncard.declined=The bank declined card {0}\n",
    'src/main/resources/messages_de.properties': 'address.missing={0} hat keine g\\u00fcltige Lieferadresse\n',
  });
});

const matchesOf = async (body: string) => (await evidenceOf(`Broken\n\n${body}`, codebase)).messages;

test.each([
  ['09:14:02 WARN Dropping 3 parcels for route north-7 after timeout', 'Shop.slf4j literal log'],
  ['java.lang.IllegalStateException: Weight 12.50 exceeds the 1,000 gram limit', 'Shop.printf literal root'],
  ['It says "Coupon X1 expired on 3 May\nat midnight" to me.', 'Shop.joined literal prose'],
  ['```\nThe warehouse refused the booking because the do...\n```', 'Shop.lengthy literal code'],
  ['It says: nothing left on the shelf for mugs', 'Shop.constant constant prose'],
  ["Customer 7 doesn't have a delivery address", 'Shop.bundled bundle prose'],
  ['Meier hat keine gültige Lieferadresse', 'Shop.bundled bundle prose'],
  ['ERROR The bank declined card 4711', 'Shop.bundledByConstant bundle log'],
  ['I set shop.max-parcels to 3.', 'Shop.setting literal prose'],
  ['提示库存不足，无法下单MUG-100', 'Shop.chinese literal prose'],
])('%j is from %s', async (body, source) => {
  const [best] = (await matchesOf(body)).filter(({ method }) => method.outline.kind === 'method');
  expect(`${best.method.name} ${best.via} ${best.place}`).toBe(source);
});

test('a message that two methods share is weaker than one of the same length that is unique', async () => {
  const matches = await matchesOf('ERROR Quantity must be positive\nERROR Discount must be positive');
  expect(matches.map(({ method }) => method.name)).toEqual(['Shop.unique', 'Shop.first', 'Shop.second']);
  expect(matches[1].strength).toBeCloseTo(matches[0].strength / Math.SQRT2);
});

test('a few words inside a message that another method explains are weak', async () => {
  const [whole, part] = await matchesOf('ERROR Coupon X1 expired on 3 May at midnight');
  expect([whole.method.name, part.method.name]).toEqual(['Shop.joined', 'Shop.vague']);
  expect(part.strength).toBeLessThan(whole.strength / 3);
});

test('a sentence that shares a word or two with a literal matches nothing', async () => {
  expect(await matchesOf('My order expired on Monday, and the coupon is gone.')).toEqual([]);
  expect(await matchesOf('My configuration has com.shop.plugins.Mailer.')).toEqual([]);
});

test('the message at the end of a long log is found', async () => {
  const chatter = Array.from({ length: 3000 }, (_, index) => `09:14:02 INFO Served /${index.toString(36)}/page`);
  const [best] = await matchesOf(`${chatter.join('\n')}\n09:14:03 ERROR Discount must be positive`);
  expect(best.method.name).toBe('Shop.unique');
});
