import { describe, expect, test } from 'vitest';
import { readReport } from '../../src/report/read-report';

const read = (body: string) => readReport(`Broken\n\n${body}`);
const FRAME = '\tat com.shop.Cart.add(Cart.java:7)';

describe('title', () => {
  test.each([
    ['Cart is empty. Again.\n\nIt was full.', 'Cart is empty. Again.'],
    ['[SHOP-12] [Bug] Cart is empty\nIt was full.', 'Cart is empty'],
    ['MUG-100 costs too much\nIt was cheap.', 'MUG-100 costs too much'],
    ['### Describe the bug\n\nCart is empty\n\nIt was full.', 'Cart is empty'],
    [`The cart is empty after login. ${'It was full before. '.repeat(8)}`, 'The cart is empty after login'],
    [`a.OuterException\n${FRAME}\nCaused by: a.CartException: full\n${FRAME}`, 'CartException: full'],
    ['NPE at a.Cart.add(Cart.java:7) after login\n\nIt was full.', 'NPE at a.Cart.add(Cart.java:7) after login'],
    ['09:14:01 INFO Started\n09:14:02 ERROR Cart is empty', 'Cart is empty'],
    [FRAME, 'Cart.add'],
  ])('%j', (text, title) => expect(readReport(text).title).toBe(title));
});

describe('prose, code and logs', () => {
  test('are told apart, with or without fences', () => {
    const report = read(
      'It fails:\nCart cart = new Cart();\ncart.add("mug");\nAnd so does this (see https://example.com/a):\n{code:xml}\n<cart/>\n{code}\n09:14:02 WARN Cart is full',
    );
    expect(report.prose).toBe('Broken\nIt fails:\nAnd so does this (see');
    expect(report.codeSamples).toEqual(['Cart cart = new Cart();\ncart.add("mug");', '<cart/>']);
    expect(report.logLines).toEqual([{ level: 'WARN', message: 'Cart is full' }]);
    expect(report.quotedStrings).toEqual(['mug']);
  });

  test.each([
    'The tag <b>bold</b> becomes &lt;b&gt; in "title".',
    'The headers are\nContent-Type: text/html\nX-Powered-By: PHP',
    'The range is wrong.\nFrom: 10\nTo: 20',
    'The path C:\\new\\table is refused.',
    'It takes [10m] longer.',
    'Problem is that the total is wrong.',
    'Please make sure the cart keeps its lines.',
    'Status: 500 for every order',
  ])('what a report is about stays: %j', (text) => expect(read(text).prose).toBe(`Broken\n${text}`));

  test('an exception as the title does not swallow the prose', () => {
    const text = 'java.lang.NullPointerException\n\nThe cart is empty.';
    expect(readReport(`${text}\n${FRAME}`).prose).toBe(text.replace('\n\n', '\n'));
  });

  test('sample JSON and comments in code stay', () => {
    const code = '{"message": "hello", "id": 1}\n<!-- kept -->';
    expect(read(`\`\`\`\n${code}\n\`\`\``).codeSamples).toEqual([code]);
  });

  test('a ticked box of the reporter stays', () => {
    expect(read('- [x] Discounts\n- [ ] Shipping').prose).toBe('Broken\nDiscounts');
  });

  test('an issue form’s questions and its list of versions are not the reporter’s words', () => {
    const form = [
      'Totals are wrong',
      '### Checked for duplicates?',
      '### What are the steps to reproduce this bug?',
      'Add two mugs.',
      '### (Optional) Anything else you want to share?',
      '- [X] (Optional) I have tried the latest release',
      '* Version of shop used: 1.2',
      '* Name and version of the integration (Gradle plugin, command line): CLI',
    ];
    expect(readReport(form.join('\n\n')).prose).toBe('Totals are wrong\nAdd two mugs.');
  });

  test('a template that nobody filled in says nothing', () => {
    expect(readReport('### Description\n<!-- Cart.add -->\n- [ ] Cart')).toMatchObject({
      text: '',
      names: [],
      kind: 'prose',
    });
  });

  test.each([
    ['2025-03-11 09:14:02,551 [main] WARN  com.shop.Cart - [7] is full', 'com.shop.Cart', '[7] is full'],
    ['2025-03-11T09:14:02.551+01:00  WARN 1 --- [shop] [exec-1] c.s.Cart   : Is full', 'c.s.Cart', 'Is full'],
    ['11-Mar-2025 09:14:02.551 WARN [main] com.shop.Cart.add Is full', 'com.shop.Cart', 'Is full'],
    ['09:14:02,551 WARN  [com.shop.Cart] (default task-1) Is full', 'com.shop.Cart', 'Is full'],
    ['2025-03-11 09:14:02 WARN  Cart:161 - Is full', 'Cart', 'Is full'],
    ['[main] WARN com.shop.Cart - Is full', 'com.shop.Cart', 'Is full'],
    ['{"level":"warn","logger":"com.shop.Cart","msg":"Is full"}', 'com.shop.Cart', 'Is full'],
    ['Mar 11, 2025 9:14:02 AM com.shop.Cart add\nWARN: Is full', 'com.shop.Cart', 'Is full'],
  ])('log line %j', (text, logger, message) => {
    expect(read(text).logLines).toMatchObject([{ level: 'WARN', logger, message }]);
  });
});

describe('names', () => {
  const namesIn = (body: string) =>
    read(body)
      .names.filter(({ isPlainWord }) => !isPlainWord)
      .map(({ kind, packageName, owner, name }) => `${kind} ${[packageName, owner, name].filter(Boolean).join('.')}`);

  test.each([
    ['see Cart.add', ['class Cart', 'qualified Cart.add']],
    ['see {{Cart#add}}', ['class Cart', 'qualified Cart.add']],
    ['see com.shop.Cart::add', ['class com.shop.Cart', 'qualified com.shop.Cart.add']],
    [
      'see URLUtil.parse and URL.open()',
      ['class URLUtil', 'qualified URLUtil.parse', 'class URL', 'qualified URL.open'],
    ],
    [
      'see addItem, `clear`, total() and the "merge" method',
      ['member addItem', 'member clear', 'call total', 'member merge'],
    ],
    ['see the equals method', ['member equals']],
    ['see @Audited and MAX_ITEMS', ['annotation Audited', 'constant MAX_ITEMS']],
    ['调用Cart.add方法', ['class Cart', 'qualified Cart.add']],
    [
      'Store s = new Cart();\ns.add(1).save();',
      ['class Store', 'class Cart', 'construction Cart', 'call Cart.add', 'call save'],
    ],
    ['new Cart(1).add(2);', ['class Cart', 'construction Cart', 'call add', 'call Cart.add']],
    ['it is empty.Then it fails, e.g. at example.com with item(s)', []],
  ])('%j', (body, names) => expect(namesIn(body)).toEqual(names));

  test('know where and how often they were seen', () => {
    const { names } = readReport('BigCart is empty\n\nBigCart and BigCart\n```\nBigCart x;\n```');
    expect(names).toMatchObject([{ name: 'BigCart', places: ['title', 'prose', 'code'], count: 4 }]);
  });

  test('decide the kind of report', () => {
    expect(['The Cart is empty', 'addItem fails', FRAME].map((body) => read(body).kind)).toEqual([
      'prose',
      'code',
      'trace',
    ]);
  });
});

describe('locations', () => {
  test.each([
    ['https://github.com/a/b/blob/main/src/Cart.java#L3-L9', 'link 3-9'],
    ['https://github.com/a/b/blob/main/src/Cart.java?plain=1#L3C5-L9C2', 'link 3-9'],
    ['[here](https://gitlab.com/a/b/-/blob/main/src/Cart.java?ref_type=heads#L3-9)', 'link 3-9'],
    ['[here|https://bitbucket.org/a/b/src/main/Cart.java#lines-3:9]', 'link 3-9'],
    ['https://dev.azure.com/a/_git/b?path=/src/Cart.java&version=GBmain&line=3&lineEnd=9', 'link 3-9'],
    ['https://git.example.com/b/+/main/Cart.java#3', 'link 3-3'],
    ['https://github.com/a/b/blob/a@b+c~d/src/Cart.java#L3', 'link 3-3'],
    ['C:\\src\\Cart.java:3', 'mention 3-3'],
    ['[ERROR] /src/Cart.java:[3,14] cannot find symbol', 'mention 3-3'],
    ['`Cart.java`, lines 3 to 9', 'mention 3-9'],
    ['on line 3 of Cart.java.', 'mention 3-3'],
    ['in BigCart line 3', 'mention 3-3'],
    ['In BigCart.add(int), on line 3', 'mention 3-3'],
    ['--- a/src/Cart.java\n+++ b/src/Cart.java\n@@ -1,4 +1,4 @@\n a\n b\n-c\n+d', 'diff 3-3'],
  ])('%j', (body, location) => {
    const withLines = read(body).locations.filter(({ startLine }) => startLine);
    expect(withLines.map(({ source, startLine, endLine }) => `${source} ${startLine}-${endLine}`)).toEqual([location]);
    expect(withLines[0].path).toMatch(/Cart\.java$|^BigCart$/);
  });
});

describe('helpful null pointer messages', () => {
  test.each([
    [
      'Cannot invoke "a.Item.price()" because the return value of\n"a.Cart.find(java.lang.String, int)" is null',
      {
        invoked: { className: 'a.Item', name: 'price' },
        returnedBy: { name: 'find', parameterTypes: ['String', 'int'] },
      },
    ],
    ['Cannot read field "price" because "this.item" is null', { variable: 'this.item' }],
    [
      'Cannot read the array length because the return value of "a.Cart.all()" is null',
      { returnedBy: { name: 'all' } },
    ],
  ])('%j', (body, parts) => expect(read(body).nullPointers).toMatchObject([parts]));

  test('a sentence is not one', () => expect(read('It fails because it is null').nullPointers).toEqual([]));
});
