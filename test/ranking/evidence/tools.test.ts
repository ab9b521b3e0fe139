import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readReport } from '../../../src/report/read-report';
import { formText } from '../../report/forms';
import { indexExample, indexFolder } from '../../support/codebase';
import { sampleReports } from '../../support/paths';
import { rank } from '../rank';
import { evidenceOf } from './evidence-of';

const folder = join(sampleReports, 'tools');
const samples = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));

test.each(samples)('$form', async ({ file, workspace, first, topFrameLines }) => {
  const codebase = await (workspace ? indexFolder(join(folder, workspace)) : indexExample());
  const ranking = await rank(codebase, formText(`tools/${file}`));
  if (first) expect(first).toContain((await ranking.top(1))[0].name);
  else expect([ranking.evidence.frames[0].startLine, ranking.evidence.frames[0].endLine]).toEqual(topFrameLines);
  expect(ranking.warnings).toEqual([]);
});

/** Each trace on a line, with its workspace frames. */
async function tracesOf(text: string) {
  const { traces, frames } = await evidenceOf(text, await indexExample());
  return traces.map((trace) => {
    const own = frames.filter((frame) => frame.trace === trace);
    const places = own.map(({ method, line }) => `${method.outline.simpleName}:${line}`);
    return [trace.role, trace.exceptionType?.split('.').at(-1) ?? '-', ...places].join(' ');
  });
}

const TARIFF = 'root NumberFormatException parse:40 <clinit>:22 <init>:10 placeOrder:30 placeOrder:25';

test.each([
  ['reactor', [TARIFF, 'assembly - execute:39 print:60']],
  ['assembly-cause', ['root NullPointerException lineTotal:24 total:19 total:20', 'assembly - wire:34']],
  ['clojure', [TARIFF]],
  ['hs-err', [`${TARIFF} execute:39 main:26`]],
  ['hs-err-whole', [`${TARIFF} execute:39 main:26`]],
  [
    'table',
    ['root NullPointerException lineTotal:24 total:19 total:20 placeOrder:29 placeOrder:25 execute:39 main:26'],
  ],
])('the traces of %s', async (name, traces) => expect(await tracesOf(formText(`tools/${name}.txt`))).toEqual(traces));

test("Reactor's checkpoints stay in the text", () => {
  expect(readReport(formText('tools/reactor.txt')).text).toContain('HTTP POST "/orders"');
});

test('a fatal error log names nothing but its frames, and what is written after it stays', () => {
  expect(readReport(formText('tools/hs-err-whole.txt'))).toMatchObject({
    names: [{ name: 'NumberFormatException' }],
    prose: '',
  });
  const { prose } = readReport(`${formText('tools/hs-err.txt')}\nIt started when we added the new tariffs.`);
  expect(prose).toBe('The JVM dies for German addresses\nIt started when we added the new tariffs.');
});

test("Clojure's wrappers keep their top frames", async () => {
  const wrapper = `{:type java.lang.ExceptionInInitializerError
   :at [com.example.depot.shipping.Shipment <init> "Shipment.java" 10]}\n  {:type`;
  const text = formText('tools/clojure.txt').replace('{:type', wrapper);
  expect(await tracesOf(text)).toEqual([TARIFF, 'wrapper ExceptionInInitializerError <init>:10']);
});

test('of collapsed stacks, the one with the most samples counts first', async () => {
  const stack = (...names: string[]) => names.map((name) => `com/example/depot/${name}_[j]`).join(';');
  const text = [
    `${stack('App.print', 'util/Codes.money')} 2`,
    `start_thread;${stack('inventory/TransferService.move', 'inventory/Warehouse.receive')};futex_wait 5812`,
  ].join('\n');
  expect((await tracesOf(text)).map((trace) => trace.replace(/:\d+/g, ''))).toEqual([
    'thread - receive move',
    'thread - money print',
  ]);
});

test.each([
  'At DiscountPolicy.java:[lines 33-34]',
  'PMD Failure: com.example.depot.pricing.DiscountPolicy:33 Rule:UselessParentheses',
])('%s points to its method', async (text) => {
  const { links } = await evidenceOf(text, await indexExample());
  expect(links.map(({ method }) => method.name)).toEqual(['DiscountPolicy.Band.covers']);
});

test.each([
  ['localvar$zbk001$lantern$soften', ['PlayerMixin.soften']],
  ['handler$zbk000$burnDown', ['PlayerMixin.burnDown']],
  ['md4f2a1c$lantern$lambda$burnDown$0$1', ['PlayerMixin.burnDown']],
  ['handler$zbk000$othermod$burnDown', []],
  ['handler$zbk000$lantern$tick', []],
])("Mixin's %s is %j", async (name, methods) => {
  const codebase = await indexFolder(join(folder, 'mixin-workspace'));
  const { frames } = await evidenceOf(`at net.minecraft.class_1657.${name}(class_1657.java:17)`, codebase);
  expect(frames.map(({ method }) => method.name)).toEqual(methods);
  expect(frames.filter(({ isLineTrusted }) => isLineTrusted)).toEqual([]);
});

test('frames above the next heading are not taken for a trace that is upside down', () => {
  const frames = '\tat a.Cart.add(Cart.java:1)\n\tat a.Shop.buy(Shop.java:2)';
  const text = `a.FirstException: two\nlines\n${frames}\na.SecondException: two\nlines\n${frames}`;
  expect(readReport(text).traces.map(({ frames }) => frames[0].methodName)).toEqual(['add', 'add']);
});
