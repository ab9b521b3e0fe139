import { beforeAll, describe, expect, test } from 'vitest';
import { readPrompt } from '../../bench/agents/read-prompt';
import type { Codebase } from '../../src/codebase/codebase';
import { investigationToText } from '../../src/export/text';
import { showMethods } from '../../src/investigation/prompting/code-excerpt';
import { LeadFinder } from '../../src/investigation/tools/find-leads';
import { CodeReader } from '../../src/investigation/tools/get-code-segment';
import { Surroundings } from '../../src/investigation/tools/surroundings';
import type { EvidenceSummary } from '../../src/protocol/evidence';
import { withAnswer } from '../../src/protocol/question';
import { indexExample, indexInline } from '../support/codebase';
import {
  answeringEach,
  backing,
  hypothesizing,
  investigate,
  named,
  picking,
  type Replies,
  reports,
  supposing,
} from './harness';

const NO_EVIDENCE: EvidenceSummary = { kind: 'prose', frames: [], exceptions: [], mentions: [], messages: [] };
const filler = (count: number) =>
  Array.from({ length: count }, (_, line) => `      step(${line}, "some padding text");`).join('\n');

let depot: Codebase;
let right: Replies;

beforeAll(async () => {
  depot = await indexExample();
  right = await backing(depot, 'Codes.stem');
});

async function toolsFor(files: Record<string, string>) {
  const codebase = await indexInline(files);
  const code = new CodeReader(codebase, '', NO_EVIDENCE);
  const leads = new LeadFinder(
    codebase,
    false,
    () => 0,
    () => false,
  );
  return {
    surrounded: (name: string) => new Surroundings(codebase, code, leads, NO_EVIDENCE).of(named(codebase, name)),
    leadsOf: async (name: string) =>
      (await leads.leadsOf(named(codebase, name))).map(({ method, relation }) => `${method.name} - ${relation}`),
  };
}

describe('code is shown', () => {
  test.each([
    [
      'Cart.java',
      `class Base {\n  /** The rate. */\n  protected int rate = 19;\n}
class Cart extends Base {
  int unused;
  int early() { return limit; }
  private static final int limit =
      100;
  int total(int net) {\n    return Math.min(limit, net * rate);\n  }
  void pay() {\n    int net = 5;\n    total(net);\n  }\n}`,
      [
        'In: class Cart extends Base {',
        'Field: private static final int limit = 100;',
        'Field: protected int rate = 19;',
        'Called by Cart.pay():',
        '  int net = 5;',
        '  total(net);',
      ],
    ],
    [
      'Cart.kt',
      `class Cart(\n  private val rate: Int,\n) {\n  private val limit = 100\n  fun total(net: Int): Int {\n    return minOf(limit, net * rate)\n  }\n  fun pay() {\n    total(5)\n  }\n}\n`,
      ['Field: private val limit = 100', 'Field: private val rate: Int,', 'Called by Cart.pay():', '  total(5)'],
    ],
  ])('with its class, its fields and a caller, in %s', async (file, source, expected) => {
    const { surrounded } = await toolsFor({ [file]: source });
    expect((await surrounded('Cart.total')).surroundings).toEqual(expected);
  });

  test('with a cited line and the conditions that it stands under, however much is cut', async () => {
    const source = `class Job {\n  void run() {\n    if (isFirst(a,\n        b)) {\n${filler(40)}\n    } else {\n${filler(40)}\n      cited();\n    }\n  }\n}`;
    const segment = await (await toolsFor({ 'Job.java': source })).surrounded('Job.run');
    const { text } = showMethods([{ heading: 'Job.run()', segment, focus: [86] }], 100);
    expect(text).toMatch(
      /void run\(\) \{\n +if \(isFirst\(a,\n +b\)\) \{\n(.*\n)?\/\/ .* left out\n +\} else \{\n\/\/ .* left out\n(.*\n)* +cited\(\);/,
    );
  });

  test('with the line that a hypothesis names, before comments that only echo the report', async () => {
    const echoes = Array(30).fill('      // the cart total is wrong').join('\n');
    const source = `class Job {\n  void run() {\n${echoes}\n${filler(30)}\n      typeFromId(id);\n${filler(30)}\n  }\n}`;
    const segment = await (await toolsFor({ 'Job.java': source })).surrounded('Job.run');
    const lines = segment.lines.map((line) => ({ ...line, relevance: line.text.includes('//') ? 5 : 0 }));
    const exhibit = { heading: 'Job.run()', segment: { ...segment, lines } };
    expect(showMethods([exhibit], 80).text).not.toContain('typeFromId');
    expect(showMethods([{ ...exhibit, claim: 'It trusts typeFromId.' }], 80).text).toContain('typeFromId(id);');
  });
});

describe('leads', () => {
  test('keep a place for every call beside the many implementations of one', async () => {
    const kinds = Array.from(
      { length: 40 },
      (_, n) => `class Kind${n} implements Shape { public int area() { return ${n} > 1 ? 1 : 0; } }`,
    );
    const { leadsOf } = await toolsFor({
      'Plan.java': `interface Shape { int area(); }\n${kinds.join('\n')}
class Plan {\n  int size(Shape shape) { return twice(shape.area()); }\n  int twice(int n) { return n + n; }\n}`,
    });
    expect((await leadsOf('Plan.size')).slice(0, 4)).toContain('Plan.twice - called here');
  });

  test('leave out loggers, constants and accessors, and offer what feeds a getter', async () => {
    const { leadsOf } = await toolsFor({
      'Shop.java': `class AppLogger { void debug(String text) { if (text != null) System.out.println(text); } }
class Item {
  private int price;
  int getPrice() { return price; }
  void setPrice(int price) { this.price = price; }
}
class Importer { void load(Item item, String row) { item.setPrice(Integer.parseInt(row)); } }
class Shop {
  static final int VAT = Integer.getInteger("vat");
  AppLogger log;
  int gross(Item item) { log.debug("gross"); return round(item.getPrice() * VAT); }
  int round(int cents) { return cents > 0 ? cents / 100 : 0; }
}`,
    });
    expect(await leadsOf('Shop.gross')).toEqual([
      'Shop.round - called here',
      expect.stringMatching(/^Importer\.load - writes price.*getPrice/),
    ]);
  });

  test('put first the implementations that the receiver is likely to be, and drop those that it cannot be', async () => {
    const implementation = (name: string, parent: string) =>
      `class ${name} implements ${parent} { public int area() { return 1 + 1; } }`;
    const { leadsOf } = await toolsFor({
      'Shapes.java': [
        'interface Shape { int area(); }',
        'interface Round extends Shape {}',
        implementation('Box', 'Shape'),
        implementation('Circle', 'Round'),
        implementation('Oval', 'Round'),
      ].join('\n'),
      'Plan.java': 'class Plan {\n  Round pond = new Oval();\n  int size() { return 2 * pond.area(); }\n}',
    });
    expect(
      (await leadsOf('Plan.size')).filter((lead) => lead.includes('.area -')).map((lead) => lead.split('.')[0]),
    ).toEqual(['Oval', 'Circle']);
  });
});

describe('the supervisor', () => {
  const inTurn =
    (...replies: Replies[string][]): Replies[string] =>
    (shown, request) =>
      (replies.length > 1 ? replies.shift()! : replies[0]!)(shown, request);
  const acting =
    (action: string, more: object = {}) =>
    () => ({ reasoning: 'Unclear.', faultyLines: [], score: 50, action, ...more });

  test('can expand what was left out', async () => {
    const codebase = await indexInline({
      'Job.java': `class Job {\n  void exportInvoice() {\n${filler(300)}\n    hidden();\n${filler(20)}\n  }\n}`,
    });
    const supervise = inTurn(acting('expand', { open: [1] }), acting('settle'));
    const replies = { ...(await backing(codebase, 'Job.exportInvoice')), supervise };
    const { requests } = await investigate(codebase, 'exportInvoice fails', replies, { contextTokens: 32_768 });
    const [before, after] = requests.filter(({ task }) => task === 'supervise').map(({ prompt }) => prompt);
    expect(before).toMatch(/\/\/ \.\.\. gap 1: \d+ lines left out/);
    expect([before?.includes('hidden();'), after?.includes('hidden();')]).toEqual([false, true]);
    expect(readPrompt(after!).actions).not.toContain('expand');
  });

  test.each([
    ['Codes.stem', ['Codes.stem', 'Catalog.parentOf']],
    ['indexOf(SEPARATOR)', ['Codes.stem']],
  ])('can search for %j, and walks on from a result', async (query, found) => {
    const supervise = inTurn(acting('search', { query }), acting('explore', { open: [1] }), right.supervise!);
    const { result, requests } = await investigate(depot, reports.variant, {
      ...right,
      ...supposing({ 'OrderService.placeOrder': 60 }),
      supervise,
    });
    const { listed } = readPrompt(requests.filter(({ task }) => task === 'supervise')[1]!.prompt);
    expect(listed.slice(0, found.length).map((label) => label.replace(/\(.*/, ''))).toEqual(found);
    expect(result.suspects[0]?.chain?.at(-1)).toMatchObject({ name: 'Codes.stem', via: 'search', detail: query });
  });

  test('is told when a search finds nothing, and cannot search for ever', async () => {
    const supervise: Replies[string] = ({ actions }) =>
      acting(actions.includes('search') ? 'search' : 'settle', { query: '")(* MATCH' })();
    const { requests } = await investigate(depot, reports.variant, {
      ...right,
      ...supposing({ 'Codes.stem': 60 }),
      supervise,
    });
    const prompts = requests.filter(({ task }) => task === 'supervise').map(({ prompt }) => prompt);
    expect(prompts).toHaveLength(4);
    expect(prompts[1]).toContain('Searched for "")(* MATCH": no results.');
  });
});

describe('findings', () => {
  test('are compared side by side with the code between them, and a second place can need changing too', async () => {
    const backed = ['Codes.stem', 'Catalog.find'];
    const isBacked = (label: string) => backed.includes(label.replace(/\(.*/, ''));
    const { result, requests, tasks } = await investigate(depot, reports.variant, {
      ...right,
      filter: picking(...backed),
      hypothesize: hypothesizing(({ label, lines }) =>
        isBacked(label)
          ? { cause: 'It is wrong.', line: lines[1], rating: 'high', score: label.startsWith('Codes') ? 90 : 75 }
          : { cause: 'No.', line: '', rating: 'low', score: 5 },
      ),
      observe: answeringEach(({ label }) => ({
        reasoning: 'Yes.',
        role: label.startsWith('Codes') ? 'cause' : 'also',
        score: 90,
      })),
    });
    expect(tasks.slice(-3)).toEqual(['hypothesize', 'supervise', 'observe']);
    expect(requests.at(-1)?.prompt).toContain('Catalog.find calls Catalog.parentOf calls Codes.stem');
    expect(requests.at(-1)?.prompt).toContain('### On the way: Catalog.parentOf');
    expect(
      result.suspects
        .slice(0, 2)
        .map(({ name, hypothesis }) => [name, hypothesis?.verdict?.role])
        .sort(),
    ).toEqual([
      ['Catalog.find', 'also'],
      ['Codes.stem', 'cause'],
    ]);
    expect(investigationToText(result)).toContain('Hypothesis (also needs changing)');
  });

  test('cover the hypotheses that blame their place or lie on their way', async () => {
    const scores = { 'PriceCalculator.lineTotal': 85, 'Codes.stem': 80, 'Catalog.find': 50 };
    const { result } = await investigate(depot, reports.variant, { ...right, ...supposing(scores) });
    const [tested, ...others] = result.inquiries.filter(({ finding }) => finding);
    expect(others).toEqual([]);
    expect(
      result.inquiries
        .filter(({ mergedInto }) => mergedInto === tested?.id)
        .map(({ start }) => start.name)
        .sort(),
    ).toEqual(['Catalog.find', 'Codes.stem']);
  });

  test('end the run when two paths agree, without a second look at the place', async () => {
    const unsure =
      (task: string): Replies[string] =>
      async (shown, request) => {
        const reply = (await right[task]!(shown, request)) as { score: number };
        return { ...reply, score: Math.min(reply.score, 75) };
      };
    const scores = { 'Catalog.find': 65, 'PriceCalculator.lineTotal': 60, 'BatchImporter.Batch.accept': 45 };
    const { result, requests } = await investigate(depot, reports.variant, {
      ...right,
      ...supposing(scores),
      supervise: unsure('supervise'),
      explore: unsure('explore'),
    });
    expect(result.inquiries.flatMap(({ finding }) => finding?.chain.at(-1)?.name ?? [])).toEqual([
      'Codes.stem',
      'Codes.stem',
    ]);
    const looks = requests.filter(
      ({ task, prompt }) => task === 'explore' && readPrompt(prompt).methods.at(-1)?.label.startsWith('Codes.stem'),
    );
    expect(looks).toHaveLength(1);
    expect(readPrompt(requests.at(-1)!.prompt).methods).toHaveLength(1);
  });
});

describe('a report that says too little', () => {
  const question = 'Which product code fails?';
  const guessing = (): Replies => ({
    ...right,
    hypothesize: hypothesizing(() => ({ cause: 'Perhaps.', line: '', rating: 'medium', score: 45 }), question),
    supervise: () => ({ reasoning: 'It cannot be told.', faultyLines: [], score: 30, action: 'settle' }),
  });

  test('gets a question, and one test in place of ten', async () => {
    const { result, tasks } = await investigate(depot, reports.variant, guessing());
    expect(investigationToText(result)).toContain(`The agents ask: ${question}`);
    expect(tasks.filter((task) => task === 'supervise')).toHaveLength(1);
  });

  test('is not asked about twice, nor once the fault is found', async () => {
    expect(
      (await investigate(depot, withAnswer(reports.variant, question, 'PEN-205-BLUE'), guessing())).result.question,
    ).toBeUndefined();
    const { result } = await investigate(depot, reports.variant, { ...guessing(), supervise: right.supervise! });
    expect([result.suspects[0]?.name, result.question]).toEqual(['Codes.stem', undefined]);
  });
});
