import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSyntax } from '../../src/repair/file-syntax';
import { addedSyntaxFaults } from '../../src/repair/syntax';
import { exampleWorkspace, installDirectory } from '../support/paths';
import { editorOf, lines } from './editor';
import { java } from './team';

const syntax = await loadSyntax('src/Cart.java', installDirectory);
const edit = editorOf('src/Cart.java', syntax);

const CART = `// A licence.
package shop;

import java.util.List;

public class Cart {
    private int limit = 10;

    /** The sum. */
    @Override
    public int total(List<Integer> prices) {
        int sum = 1;
        for (int price : prices) sum += price;
        return sum;
    }

    int size() {
        return 0;
    }
}
`;
const TOTAL = `public int total(List<Integer> prices) {
    int sum = 0;
    for (int price : prices) sum += price;
    return sum;
}`;
const FIXED = CART.replace('sum = 1', 'sum = 0');

describe('one fix, as models write it', () => {
  test.each([
    ['a method', java(TOTAL)],
    ['with its file', java(TOTAL, '`Cart.java`')],
    ['with its file in a comment', java(`// File: src/Cart.java\n${TOTAL}`)],
    ['with its annotation and a new Javadoc', java(`/** Other words. */\n@Override\n${TOTAL}`)],
    ['in its class, the rest left out', java(`public class Cart {\n// ... as before\n${TOTAL}\n}`)],
    ['as the whole file without its comments', java(FIXED.replace(/^ *\/[/*].*\n/gm, ''))],
    ['with no fence', `Here it is:\n${TOTAL}\nThat is all.`],
    ['in a fence that is never closed', `Here: \`\`\`java\n${TOTAL}`],
    ['after a quote of the fault', `${java('int sum = 1;')}\nshould be\n${java(TOTAL)}`],
    ['after a quote of the old method', `${java(TOTAL.replace('= 0', '= 1'))}\nbecomes\n${java(TOTAL)}`],
    ['before a demonstration', java(`${TOTAL}\nclass Demo { public static void main(String[] a) { new Cart(); } }`)],
    ['indented with tabs, with CRLF', java(TOTAL.replaceAll('    ', '\t')).replaceAll('\n', '\r\n')],
    ['as lines', lines('int sum=1;', 'int sum = 0;')],
    ['as fenced lines', java(lines('  int sum = 1;', '  int sum = 0;'), 'src/Cart.java')],
    ['as part of a line', lines('sum = 1', 'sum = 0')],
    [
      'as a diff',
      '```diff\n--- a/src/Cart.java\n+++ b/src/Cart.java\n@@ -1 +1 @@\n-  int sum = 1;\n+  int sum = 0;\n```',
    ],
  ])('%s', (_, reply) => {
    expect(edit(CART, reply)).toBe(FIXED);
  });
});

test('imports, fields and helpers go where they belong', () => {
  const reply = java(`import java.util.Objects;
import java.util.List;

private int limit = 20;
private int count;

int size() {
  return capped(count);
}

/** At most the limit. */
private int capped(int n) {
  return Math.min(n, limit);
}`);
  expect(edit(CART, reply)).toBe(
    CART.replace('List;\n', 'List;\nimport java.util.Objects;\n')
      .replace('limit = 10;\n', 'limit = 20;\n    private int count;\n')
      .replace(
        'return 0;\n    }\n',
        'return capped(count);\n    }\n\n    /** At most the limit. */\n    private int capped(int n) {\n        return Math.min(n, limit);\n    }\n',
      ),
  );
});

test.each(['\t', '  ', '    '])("new lines are indented by the file's own %j", (step) => {
  const file = (body: string) => `class Cart {\n>void run() {\n${body}>}\n}\n`.replaceAll('>', step);
  const reply = java('void run() {\n   if (ready) {\n      start();\n   }\n   stop();\n}');
  expect(edit(file('>>start();\n>>stop();  \n'), reply)).toBe(file('>>if (ready) {\n>>>start();\n>>}\n>>stop();  \n'));
});

test('in every method of the example project, a new line written in another style is the only change', () => {
  const sources = readdirSync(exampleWorkspace, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.java'),
  );
  const methods = sources.flatMap((file) => {
    const text = readFileSync(join(exampleWorkspace, file), 'utf8');
    const hasBlock = ({ kind, start, end }) => kind === 'method' && /\{\n[^]*\n *\}$/.test(text.slice(start, end));
    return syntax
      .outline(text)
      .methods.filter(hasBlock)
      .map((method) => ({ text, ...method }));
  });
  expect(methods.length).toBeGreaterThan(40);
  for (const { text, key, start, end } of methods) {
    const changed = text.slice(start, end).replace(/\{\n( *)/, '{\n$1trace();\n$1');
    const margin = start - text.lastIndexOf('\n', start) - 1;
    const written = changed.replace(/\n( +)/g, (_, blanks) => `\n${' '.repeat((blanks.length - margin) / 2)}`);
    expect(edit(text, java(written), { focus: [key] }), key).toBe(text.slice(0, start) + changed + text.slice(end));
  }
});

test('blanks in a text block are kept as the model wrote them', () => {
  const method = (text: string) => `\tString s() {\n\t\treturn """\n\t\t\ta {\n${text}\n\t\t\t""";\n\t}`;
  const file = (text: string) => `class Cart {\n${method(text)}\n}\n`;
  expect(edit(file('\t\t\tb'), java(method('\t\t\t  b')))).toBe(file('\t\t\t  b'));
});

test('among namesakes the parameters decide, then the class, then the suspicion', () => {
  const file =
    'class Cart {\n  int n(int a) { return 1; }\n  int n() { return 2; }\n  class In {\n    int n() { return 3; }\n  }\n}';
  expect(edit(file, java('int n(int a) { return 9; }'))).toBe(file.replace('1', '9'));
  expect(edit(file, java('class In { int n() { return 9; } }'))).toBe(file.replace('3', '9'));
  expect(edit(file, java('int n() { return 9; }'), { focus: ['Cart.n()'] })).toBe(file.replace('2', '9'));
  expect(edit(file, java('int n() { return 9; }'))).toMatch(/Several methods are called n/);
});

test('a second method of the same name is an overload, and alone it is a changed signature', () => {
  const file = 'class Cart {\n  int n() { return 1; }\n}';
  const [first, second] = ['int n() { return n(1); }', 'int n(int a) { return a; }'];
  expect(edit(file, java(`${first}\n${second}`))).toBe(`class Cart {\n  ${first}\n\n  ${second}\n}`);
  expect(edit(file, java(second))).toBe(`class Cart {\n  ${second}\n}`);
});

test('constructors and static blocks are replaced like methods', () => {
  const file = 'class Cart {\n  static { a(); }\n  Cart(int n) { b(); }\n}';
  expect(edit(file, java('static { c(); }\nCart(int n) { d(); }'))).toBe(
    file.replace('a()', 'c()').replace('b()', 'd()'),
  );
});

describe('a file that does not parse', () => {
  const broken = [
    ['a missing semicolon', FIXED.replace('sum = 0;', 'sum = 0')],
    ['a missing brace', FIXED.replace('return sum;\n    }', 'return sum;')],
    ['a brace too many', FIXED.replace('sum += price;', 'sum += price; }')],
    ['an open string', FIXED.replace('sum = 0;', 'sum = "0;')],
    ['an open parenthesis', FIXED.replace(': prices)', ': prices')],
  ];

  test.each(broken)('with %s is mended by writing it again, and keeps its licence', (_, text) => {
    expect(edit(text, java(FIXED.slice(FIXED.indexOf('public class'))))).toBe(FIXED);
  });

  test.each(broken)('with %s is mended by one method, and loses no other', (_, text) => {
    expect(edit(text, java(TOTAL))).toBe(FIXED);
    expect(edit(text, java(`public class Cart {\n${TOTAL}\n}`))).toBe(FIXED);
  });

  test('with no method left to find is mended by lines', () => {
    expect(edit('clas Cart { int }{ \n', lines('clas Cart { int }{', 'class Cart { }'))).toBe('class Cart { }\n');
  });
});

test.each([
  ['lines that are not there', lines('int total = 1;', ''), /not in the code/],
  ['lines that stand twice', lines('}', '} }'), /matches 3 places/],
  ['a method with a gap', java(TOTAL.replace(/for .*/, '// ... rest of the code')), /left out/],
  ['an invented method', java('int discount() { return 1; }'), /no complete method/],
  ['a statement', java('int sum = 0;'), /no complete method/],
])('refuses %s', (_, reply, why) => {
  expect(edit(CART, reply)).toMatch(why);
});

test("another class's method is not copied into this one", () => {
  const file = 'class Cart {\n  int n() { return Codes.stem(); }\n}';
  expect(edit(file, java('static int stem() { return 2; }'))).toMatch(/no complete method/);
});

test('a block that the output limit cut off is no edit', () => {
  expect(edit(CART, `\`\`\`java\n${TOTAL}\nint size() {`, { truncated: true })).toMatch(/no complete method/);
});

test('what the grammar rejected before is no new error, wherever it moves', () => {
  const file = (first: string, second: string) =>
    `class Cart {\n  int a(Object o) {\n${first}\n    return o.hashCode() +;\n  }\n  int b() {\n${second}\n  }\n}`;
  const before = file('', 'return 1;');
  expect(syntax.outline(before).syntaxErrorLines).not.toEqual([]);
  expect(addedSyntaxFaults(syntax, before, file('x();\ny();', 'return 2;'))).toEqual([]);
  expect(addedSyntaxFaults(syntax, before, file('', 'return 2'))).toEqual([{ line: 7, code: 'return 2' }]);
});
