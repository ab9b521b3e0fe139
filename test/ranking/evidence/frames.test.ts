import { beforeAll, expect, test } from 'vitest';
import type { Codebase } from '../../../src/codebase/codebase';
import { indexInline } from '../../support/codebase';
import { evidenceOf } from './evidence-of';

let codebase: Codebase;
beforeAll(async () => {
  codebase = await indexInline({
    'com/shop/Cart.java': `package com.shop;
      class Cart {
        static final Object LOCK = make();
        final Runnable task = () -> check();
        Cart() { check(); }
        void add(String sku) { add(sku, 1); }
        void add(String sku, int units) {
          check();
          new Thread() {
            public void run() { check(); }
          };
        }
        void clear() {
          class Sweeper { void sweep() { check(); } }
          new Object() { public String toString() { return ""; } };
        }
        static class Line { int total() { return 1; } }
        static Object make() { return null; }
        void check() {
          int unused = 0;
          throw new IllegalStateException();
        }
      }
      class Basket { void fill() {} }`,
    'com/shop/old/Cart.java': 'package com.shop.old; class Cart { void empty() {} }',
    'com/shop/Größe.java': 'package com.shop; class Größe { void wähle() {} }',
    'com/shop/Pay$Now.java': 'package com.shop; class Pay$Now { void pay$it() {} }',
    'Main.java': 'class Main { public static void main(String[] args) {} }',
  });
});

async function resolved(...frames: string[]) {
  const evidence = await evidenceOf(frames.map((frame) => `\tat ${frame}`).join('\n'), codebase);
  return evidence.frames.map(({ method, line }) => `${method.outline.key}:${line}`);
}

test.each([
  ['com.shop.Cart.add(Cart.java:6)', 'Cart.add(String):6'],
  ['com.shop.Cart.add(Cart.java:8)', 'Cart.add(String,int):8'],
  ['com.shop.Cart.add(Cart.java:14)', 'Cart.add(String,int):7'],
  ['Cart.add(String, int) line: 6', 'Cart.add(String,int):7'],
  ['com.shop.Cart.<clinit>(Cart.java:3)', 'Cart.LOCK:3'],
  ['com.shop.Cart.<init>(Cart.java:5)', 'Cart.<init>():5'],
  ['com.shop.Cart.<init>(Unknown Source)', 'Cart.<init>():5'],
  ['com.shop.Cart.lambda$new$0(Cart.java:4)', 'Cart.task:4'],
  ['com.shop.Cart.lambda$clear$4a1b2c$1(Cart.java:99)', 'Cart.clear():13'],
  ['com.shop.Cart.lambda$null$3(Cart.java:8)', 'Cart.add(String,int):8'],
  ['com.shop.Cart.lambda$3(Cart.java:8)', 'Cart.add(String,int):8'],
  ['com.shop.Cart.clear_aroundBody2(Cart.java:14)', 'Cart.clear():14'],
  ['com.shop.Cart.clear$original$Xy12(Cart.java:14)', 'Cart.clear():14'],
  ['com.shop.Cart.$$robo$$com_shop_Cart$clear(Cart.java:14)', 'Cart.clear():14'],
  ['com.shop.Cart$1.run(Cart.java:10)', 'Cart$1.run():10'],
  ['com.shop.Cart$2.run(Cart.java:15)', 'Cart$1.run():10'],
  ['com.shop.Cart$3$1.run(Unknown Source)', 'Cart$1.run():10'],
  ['com.shop.Cart$2Sweeper.sweep(Cart.java:14)', 'Cart$1Sweeper.sweep():14'],
  ['com.shop.Cart$Line.total(Cart.java:17)', 'Cart.Line.total():17'],
  ['com.shop.Cart.Line.total(Cart.java:17)', 'Cart.Line.total():17'],
  ['Line.total() line: 17', 'Cart.Line.total():17'],
  ['com.shop.Basket.fill(Cart.java:24)', 'Basket.fill():24'],
  ['com.shop.old.Cart.empty(Cart.java:1)', 'Cart.empty():1'],
  ['c.s.o.Cart.empty(Cart.java:1)', 'Cart.empty():1'],
  ['org.host.shaded.shop.old.Cart.empty(Cart.java:1)', 'Cart.empty():1'],
  ['com.shop.Größe.wähle(Größe.java:1)', 'Größe.wähle():1'],
  ['com.shop.Pay$Now.pay$it(Pay$Now.java:1)', 'Pay$Now.pay$it():1'],
  ['app//Main.main(Main.java:1)', 'Main.main(String[]):1'],
])('%s is %s', async (frame, method) => expect(await resolved(frame)).toEqual([method]));

test.each([
  'org.other.shop.Cart.add(Cart.java:6)',
  'shop.Cart.add(Cart.java:6)',
  'org.other.Main.main(Main.java:1)',
  'com.shop.Cart.empty(Cart.java:6)',
  'com.shop.Cart.access$000(Cart.java:2)',
  'com.shop.Cart.add(Cart.kt:6)',
  'com.shop.Cart$Gone.total(Cart.java:17)',
  'com.shop.Cart$$SpringCGLIB$$0.add(<generated>)',
  'com.shop.Cart$MockitoMock$12.add(Unknown Source)',
  'com.shop.Cart_ClientProxy.add(Unknown Source)',
  'com.shop.Cart$$Lambda$1/0x0000000800c03000.run(Unknown Source)',
])('%s is no method of the workspace', async (frame) => expect(await resolved(frame)).toEqual([]));

test('without lines, the calls in a trace give the overloads and the lines', async () => {
  const frames = ['check', 'add', 'add'].map((name) => `\tat com.shop.Cart.${name}(Unknown Source)`);
  const evidence = await evidenceOf(['java.lang.IllegalStateException', ...frames].join('\n'), codebase);
  expect(evidence.frames.map(({ method, line, causeOrder }) => `${causeOrder} ${method.outline.key}:${line}`)).toEqual([
    '0 Cart.check():21',
    '1 Cart.add(String,int):8',
    '2 Cart.add(String):6',
  ]);
});

test('one stale line makes the other lines of its file untrusted, but a bridge method does not', async () => {
  const trusted = async (line: number) => {
    const text = `at com.shop.Cart.check(Cart.java:20)\nat com.shop.Cart.clear(Cart.java:${line})`;
    return (await evidenceOf(text, codebase)).frames.map(({ isLineTrusted }) => isLineTrusted);
  };
  expect(await trusted(14)).toEqual([true, true]);
  expect(await trusted(8)).toEqual([false, false]);
  expect(await trusted(2)).toEqual([true, false]);
});

test.each([
  ['org.other.Cart.add(Cart.java:6)', true, /another project/],
  ['com.shop.Cart.renamed(Cart.java:6)', false, /another version/],
  ['org.springframework.web.Servlet.serve(Servlet.java:6)', false, /only library frames/],
])('a trace of %s alone is from another project: %s', async (frame, isFromAnotherProject, warning) => {
  const evidence = await evidenceOf(`at java.util.List.of(List.java:1)\nat ${frame}`, codebase);
  expect(evidence).toMatchObject({ isFromAnotherProject, warnings: [expect.stringMatching(warning)] });
});

test.each([
  [
    'Caused by: java.sql.SQLException\n\tat org.h2.Driver.connect(Driver.java:6)',
    /No frame of the root cause, SQLException,/,
  ],
  ['Caused by: java.sql.SQLException', /frames of the root cause, SQLException, are missing/],
  ['Caused by: a.BException\n\tat com.shop.Cart.verify(Cart.java:21)', /frame Cart\.verify was not found/],
  [
    'Caused by: a.BException\n\tat com.shop.Till.open(Till.java:3)\n\tat com.shop.Cart.check(Cart.java:20)',
    /frame Till\.open was not found/,
  ],
])('a root cause whose frames are not found is told: %j', async (cause, warning) => {
  const { warnings } = await evidenceOf(`a.AException\n\tat com.shop.Cart.add(Cart.java:8)\n${cause}`, codebase);
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test('a bridge frame at the line of its anonymous class stays in that class', async () => {
  const adapters = await indexInline({
    'Adapters.java': `class Adapters {
      static Adapter<Long> LONG = new Adapter<>() {
        public Long read() {
          return 1L; }
      };
      static Adapter<Byte> BYTE = new Adapter<>() {
        // The nearest method by lines is the one above.

        @Override
        public Byte read() {
          return 1;
        }
      };
    }`,
  });
  const text = 'at Adapters$16.read(Adapters.java:11)\nat Adapters$16.read(Adapters.java:6)';
  const { frames, warnings } = await evidenceOf(text, adapters);
  expect(frames.map(({ method, line }) => `${method.name}:${line}`)).toEqual([
    'Adapters$2.read:11',
    'Adapters$2.read:10',
  ]);
  expect(warnings).toEqual([]);
});

test("Android's null message tells the line of a frame that has none", async () => {
  const message = "Attempt to invoke virtual method 'void com.shop.Cart.check()' on a null object reference";
  const text = `java.lang.NullPointerException: ${message}\n\tat com.shop.Cart.add(SourceFile)`;
  expect((await evidenceOf(text, codebase)).frames).toMatchObject([{ line: 8 }]);
});
