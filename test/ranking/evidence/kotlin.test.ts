import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Codebase } from '../../../src/codebase/codebase';
import { summarizeEvidence } from '../../../src/ranking/evidence/resolve-evidence';
import { indexFolder, indexInline } from '../../support/codebase';
import { installDirectory } from '../../support/paths';
import { namesRanked } from '../rank';
import { evidenceOf } from './evidence-of';

const folder = join(installDirectory, 'test/fixtures/kotlin-traces');

let codebase: Codebase;
beforeAll(async () => {
  codebase = await indexFolder(join(folder, 'workspace'));
});

/** Each trace's places from the top, and the line of the first. A place stands once for its frames in a row. */
const PLACES: Record<string, string> = {
  'top-level function': '4 PricesKt.roundPrice',
  'extension with a default': '8 PricesKt.toSku',
  'extension property': '12 PricesKt.checkDigit',
  'top-level property': '3 RatesKt.standardRate',
  'renamed facade': '5 TaxRules.taxOf',
  'multifile facade': '6 Freight.shipBySea',
  'folder is not the package': '3 Stock_levelsKt.restock Shelf.count',
  'property initializer': '4 Cart.room',
  'init block': '21 Cart.<init> Cart.<init>',
  'secondary constructor': '25 Cart.<init>',
  getter: '7 Cart.total',
  'boolean getter': '14 Cart.isEmpty',
  setter: '10 Cart.note',
  lazy: '16 Cart.discount',
  delegate: '126 Refusing.setValue Cart.colour',
  lateinit: '39 Cart.redeem',
  'overloads and defaults': '29 Cart.add Cart.add',
  'default value': '36 Cart.fill',
  lambda: '76 Cart.secret Cart.later',
  'nested lambdas': '76 Cart.secret Cart.task',
  'lambda in a property': '76 Cart.secret Cart.onClick',
  'object expression': '76 Cart.secret Cart$1.run',
  'local function': '76 Cart.secret Cart.corner Cart.sweep',
  'function reference': '76 Cart.secret Cart.referred',
  internal: '76 Cart.secret Cart.audit',
  'value class': '135 Cents.halved Cart.pay',
  'value class init': '132 Cents.<init>',
  backticks: '76 Cart.secret Cart.empty the cart, twice',
  'renamed function': '76 Cart.secret Cart.addAll',
  'renamed getter': '98 Cart.weight',
  'inlined from a library': '104 Cart.sum',
  'inlined from the workspace': '108 Cart.guard',
  'nested class': '113 Cart.Line.cost',
  companion: '117 Cart.Companion.of',
  'static in a companion': '120 Cart.Companion.parse',
  "companion's property": '154 Till.Factory.drawer',
  object: '149 Registry.size',
  'interface default': '140 Priced.price',
  'enum entry': '160 Size$1.litres',
  'null from Java': '19 PricesKt.label',
  'null argument from Java': '23 PricesKt.describe Product.show',
  coroutines: '9 Checkout.charge Checkout.submit Checkout.start Checkout.charge',
  flow: '26 Checkout.watch',
  'composable lambdas':
    '12 ScreenKt.Price ScreenKt.CartScreen ScreenKt.Card ScreenKt.CartScreen ScreenKt.Card ScreenKt.CartScreen',
  'composable singleton': '12 ScreenKt.Price ScreenKt.EmptyScreen ScreenKt.Card ScreenKt.EmptyScreen',
};

function tracesOf(version: string) {
  const parts = readFileSync(join(folder, `traces/${version}.txt`), 'utf8').split(/^== (.*)\n/m);
  return new Map(parts.flatMap((name, index) => (index % 2 ? [[name, parts[index + 1]]] : [])));
}

async function placesOf(text: string) {
  const { frames, warnings } = await evidenceOf(text, codebase);
  const methods = frames.map(({ method }) => method).filter((method, index, all) => method !== all[index - 1]);
  return { places: [frames[0]?.line, ...methods.map(({ name }) => name)].join(' '), warnings };
}

describe.each(['1.6.21', '2.0.21', '2.2.20'])('a trace of Kotlin %s', (version) => {
  test.each([...tracesOf(version)])('%s', async (name, text) => {
    expect(await placesOf(text)).toEqual({ places: PLACES[name], warnings: [] });
  });
});

const traces = tracesOf('2.2.20');

test.each([
  '12-25 10:14:02.551  4127  4127 E AndroidRuntime: ',
  '2025-12-25 10:14:02.551  4127-4127  AndroidRuntime          com.shop                E  ',
])("logcat's prefix %j changes nothing", async (prefix) => {
  for (const name of ['backticks', 'coroutines', 'value class']) {
    const text = `FATAL EXCEPTION: main\nProcess: com.shop, PID: 4127\n${traces.get(name)}`.replace(/^(?=.)/gm, prefix);
    expect(await placesOf(text)).toEqual({ places: PLACES[name], warnings: [] });
  }
});

test('without lines, the names alone find the same top frame', async () => {
  const needLines = ['property initializer', 'init block', 'secondary constructor', 'composable singleton'];
  for (const [name, text] of [...traces].filter(([name]) => !needLines.includes(name))) {
    const [frame] = (await evidenceOf(text.replace(/\([\w.-]+:\d+\)/g, '(SourceFile)'), codebase)).frames;
    expect(PLACES[name].split(' ')[1], name).toBe(frame?.method.name);
  }
});

test.each([
  ['com.shop.Cart.<init>(Cart.kt:122)', '3 Cart.<init>'],
  ['com.shop.Cart$sum$$inlined$sortedBy$1.compare(Cart.kt:29)', '104 Cart.sum'],
])('the line of %s is not taken for a stale one', async (frame, places) => {
  expect(await placesOf(`at ${frame}`)).toEqual({ places, warnings: [] });
});

test('a Java frame of a class that is Kotlin by now is matched by name', async () => {
  expect(await placesOf('at com.shop.Cart.lambda$redeem$0(Cart.java:39)')).toEqual({
    places: '38 Cart.redeem',
    warnings: [expect.stringContaining('another version')],
  });
});

test.each([
  ['PricesKt.roundPrice rounds down', ['PricesKt.roundPrice']],
  ['Cart.of and Cart.Companion.parse throw', ['Cart.Companion.of', 'Cart.Companion.parse']],
  ['Cart.total is wrong', ['Cart.total']],
  ['Cart#getTotal is wrong', ['Cart.total']],
  ['standardRate is too high', ['RatesKt.standardRate']],
  ['String.toSku() fails', ['PricesKt.toSku']],
  ['CartScreen is blank', ['ScreenKt.CartScreen']],
  ['Wrong\n\nval shelf = Shelf()\nshelf.count()', ['Shelf.count']],
  ['See Cart.kt:29', ['Cart.add']],
  ['e: file:///home/dev/shop/src/main/kotlin/shop/prices.kt:4:12 Division by zero', ['PricesKt.roundPrice']],
  ['e: /shop/src/main/kotlin/elsewhere/stock-levels.kt: (6, 5): Type mismatch', ['Shelf.count']],
  ['https://github.com/shop/shop/blob/main/src/main/kotlin/ui/Screen.kt#L12', ['ScreenKt.Price']],
  ['Crash\n\njava.lang.NullPointerException: getName(...) must not be null', ['Product.getName']],
  ['Crash\n\njava.lang.NullPointerException: product.name must not be null', ['Product.getName']],
  ['Parameter specified as non-null is null: method com.shop.PricesKt.describe, parameter name', ['PricesKt.describe']],
])('%j names %j', async (text, names) => {
  const { mentions } = summarizeEvidence(await evidenceOf(text, codebase));
  expect(mentions.map(({ name }) => name)).toEqual(names);
});

test('a string template is a message', async () => {
  const { messages } = await evidenceOf('It says "A note of 7 letters is too long for the label".', codebase);
  expect(messages.map(({ method, line }) => `${method.name}:${line}`)).toEqual(['Cart.note:10']);
});

test('an unset property leads to its reader and to the function that should have set it', async () => {
  const screen = await indexInline({
    'Screen.kt': `class Screen {
      lateinit var adapter: String
      fun open() {
        adapter = "rows"
      }
      fun draw() {
        println(adapter)
      }
      fun close() {
        println("closed")
      }
    }`,
  });
  const message = 'kotlin.UninitializedPropertyAccessException: lateinit property adapter has not been initialized';
  const trace = `${message}\n\tat Screen.getAdapter(Screen.kt:2)\n\tat Screen.draw(Screen.kt:7)`;
  expect((await namesRanked(screen, trace)).slice(0, 2)).toEqual(['Screen.draw', 'Screen.open']);
  expect((await namesRanked(screen, message)).slice(0, 2).sort()).toEqual(['Screen.draw', 'Screen.open']);
});
