import { expect, onTestFinished, test } from 'vitest';
import { splitOffVariables } from '../../src/engine/attachments/pause/variables-text';
import { Engine } from '../../src/engine/engine';
import { attachmentNotes } from '../../src/investigation/prompting/attachment-notes';
import { attachmentOf, type AttachmentRequest } from '../../src/protocol/attachments';
import { culprit } from '../support/command-line';
import { installDirectory, temporaryFolder } from '../support/paths';

const shop = temporaryFolder({
  'Till.java': `package shop;
class Till {
  Shelf shelf;
  Tax tax;
  String label;
  int ring(String code) {
    int count = shelf.count(code);
    Item item = shelf.lookUp(code);
    Item same = item;
    return price(count,
        same);
  }
  int price(int count, Item bought) {
    int rate = tax.rate();
    int fee = -1;
    return bought.cents * rate + fee + label.length();
  }
  void reset() { label = null; }
}
class Item { int cents; }
interface Tax { int rate(); }
class Low implements Tax { public int rate() { return Math.abs(5); } }
class High implements Tax { public int rate() { return Math.abs(20); } }`,
  'Shelf.kt': `package shop
class Shelf(val items: Map<String, Item>) {
    fun count(code: String): Int { return items.size + 1 }
    fun lookUp(code: String): Item? { return items[code.trim()] }
    fun audit(codes: List<String>) {
        for (code in codes) {
            val found: Item? = lookUp(code)
            check(found!!.cents > 0)
        }
    }
}`,
});
const STACK = `Paused in Till.price

java.lang.NullPointerException
\tat shop.Till.price(int,Item) (Till.java:16)
\tat shop.Till.ring(String) (Till.java:10)`;
const PAUSED = `${STACK}

Variables in Till.price, line 16:
  count = 3
  bought = null
  rate = 20
  fee = -1
  this = Till@7
  this.tax = High@9
  this.label = "at shop.Low.rate(Till.java:22)"`;
const cacheDirectory = temporaryFolder();

function locate(report: string, attach?: AttachmentRequest[]) {
  const engine = new Engine({ installDirectory, roots: [{ name: 'shop', path: shop }], cacheDirectory, onEvent() {} });
  onTestFinished(() => engine.close());
  return engine.locate({ id: '1', report, attach, settings: {} });
}

async function origins(report: string) {
  const { origins } = attachmentOf((await locate(report)).attachments, 'pause')!;
  return origins.map(({ name, how, id }) => `${name}: ${id.split('#')[1]} ${how}`);
}

test('a value is followed through arguments, assignments and fields, into the class that is really there', async () => {
  expect(await origins(PAUSED)).toEqual([
    'bought: Shelf.lookUp(String) returned',
    'rate: High.rate() returned',
    'fee: Till.price(int,Item) assigned',
    'this.label: Till.reset() wrote',
  ]);
});

test("Kotlin's values are followed too", async () => {
  const report = 'at shop.Shelf.audit(Shelf.kt:8)\nVariables in Shelf.audit, line 8:\n code = "a"\n found = null';
  expect(await origins(report)).toEqual(['found: Shelf.lookUp(String) returned']);
});

test("a null's source rises with its reason, and no value is read as a trace or quoted", async () => {
  const [bare, paused] = [await locate(STACK), await locate(PAUSED)];
  const [before, after] = [bare, paused].map(({ suspects }) => suspects.find(({ name }) => name === 'Shelf.lookUp')!);
  expect(after.score).toBeGreaterThan(before.score * 5);
  expect(after.reasons[0]).toBe('returned the value of bought, which is null in the paused Till.price');
  expect(paused.suspects.find(({ name }) => name === 'Till.price')!.lines).toEqual([15]);
  expect([paused.report, paused.evidence]).toEqual([STACK, bare.evidence]);
  expect(JSON.stringify(paused.suspects)).not.toContain('shop.Low.rate');
  expect(attachmentNotes({ ...paused, candidates: [] }, undefined!)).toEqual([
    PAUSED.slice(PAUSED.indexOf('Variables')),
  ]);

  const again = await locate(paused.report, [{ kind: 'kept', attachment: paused.attachments![0] }]);
  expect(again.suspects).toEqual(paused.suspects);
});

test('the same text works on the command line', async () => {
  const words = ['locate', '--workspace', shop, '--cache-dir', cacheDirectory, '--no-model'];
  expect((await culprit(words, { input: PAUSED })).stdout).toContain('bought, which is null in the paused Till.price');
});

test.each([
  ['with CRLF', PAUSED.replaceAll('\n', '\r\n')],
  ['with doubled line ends', PAUSED.replaceAll('\n', '\n\n')],
  ['quoted', PAUSED.replace(/^/gm, '> ')],
  ['without indentation', PAUSED.replace(/^ +/gm, '')],
  ['with no-break spaces', PAUSED.replaceAll(' ', '\u00a0')],
  ['fenced, above more words', `\`\`\`\n${PAUSED}\n\`\`\`\nlimit = 5 is what I set.`],
])('variables are read %s', (_, pasted) => {
  expect(splitOffVariables(pasted).frames).toEqual(splitOffVariables(PAUSED).frames);
});

test('variables alone make a report, and a heading alone stays text', async () => {
  expect((await locate('Variables in Till.price, line 16:\n  fee = -1')).suspects[0].name).toBe('Till.price');
  expect(splitOffVariables('Variables in Till.price, line 16:\nare wrong').frames).toEqual([]);
});
