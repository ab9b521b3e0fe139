import { beforeAll, expect, test } from 'vitest';
import type { Codebase } from '../../src/codebase/codebase';
import { formText } from '../report/forms';
import { indexExample, indexInline } from '../support/codebase';
import { candidateNamed, rank } from './rank';

let codebase: Codebase;
beforeAll(async () => {
  codebase = await indexInline({
    'src/main/java/Mapper.java': `class Mapper {
      void read() { bus.fire(); }
      void onToken() {
        fail("Cannot read a value of type " + type + " from the token " + token);
      }
      void start() { sink.accept(); }
      Sink sink;
      // 处理购物车里的商品数量
      void recount() { updateQuantity(); }
      void updateQuantity() {}
    }`,
    'src/main/java/Sink.java': 'interface Sink { void accept(); }',
    'src/main/java/FileSink.java': `class FileSink implements Sink {
      @Override
      @Deprecated
      public void accept() {}
      static void prepare() {}
    }`,
    'src/test/java/MapperTest.java': `class MapperTest {
      void refusesText() { FileSink.prepare(); verify("Cannot read a value of type int from the token STRING"); }
    }`,
  });
});

async function chainTo(name: string, report: string, within = codebase) {
  const { chain } = await candidateNamed(within, report, name);
  return chain?.map((step) => `${step.via ?? 'from'} ${step.name}:${step.line}`);
}

const HEADING = 'java.io.IOException: Cannot read a value of type int from the token STRING';
const TRACE = `${HEADING}\n\tat Mapper.onToken(Mapper.java:4)\n\tat org.bus.Bus.fire(Bus.java:9)\n\tat Mapper.read(Mapper.java:2)`;

test('a suspect on the trace has the trace as its chain, also where the graph has no edge', async () => {
  expect(await chainTo('Mapper.onToken', TRACE)).toEqual(['from Mapper.read:2', 'call Mapper.onToken:4']);
  expect(await chainTo('Mapper.read', TRACE)).toEqual(['from Mapper.onToken:4', 'caller Mapper.read:2']);
  expect(await chainTo('Mapper.onToken', 'at Mapper.onToken(Mapper.java:4)')).toEqual(['from Mapper.onToken:4']);
});

test("a cause's chain goes on in the exception that wraps it", async () => {
  const report = formText('forms/02-plain-static-init.txt');
  expect(await chainTo('ExportTariffs.parse', report, await indexExample())).toEqual([
    'from App.main:26',
    'call App.execute:39',
    'call OrderService.placeOrder:25',
    'call OrderService.placeOrder:30',
    'call Shipment.<init>:10',
    'call ExportTariffs.<clinit>:22',
    'call ExportTariffs.parse:40',
  ]);
});

test('a test that quotes the message starts no chain, and is not shown as its source', async () => {
  expect(await chainTo('FileSink.prepare', TRACE)).toBeUndefined();
  expect((await rank(codebase, TRACE)).evidence.messages.map(({ name }) => name)).toEqual(['Mapper.onToken']);
});

test('a step lands on the name of a method, not on its annotations', async () => {
  expect((await chainTo('FileSink.accept', 'Mapper.start is wrong'))?.at(-1)).toBe('override FileSink.accept:4');
  expect(await chainTo('FileSink.accept', 'at FileSink.accept(Unknown Source)')).toEqual(['from FileSink.accept:4']);
});

test('a Chinese clause is not quoted as an identifier', async () => {
  const { reasons } = await candidateNamed(
    codebase,
    '修改购物车里的商品数量之后调用updateQuantity没有生效',
    'Mapper.recount',
  );
  expect(reasons.join('\n')).toContain('updateQuantity');
  expect(reasons.join('\n')).not.toMatch(/\p{sc=Han}{5}/u);
});
