import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MAX_NESTING, NestingLimitError } from '../../src/languages/parsing/tree';
import { exampleWorkspace } from '../support/paths';
import { checkCallees, checkCalls, parser, resolveAll } from './check';

describe('code that does not compile', () => {
  test.each([
    'class A extends A { void a() {} void go() { a(); missing(); } }',
    'class A extends B { void a() {} void go() { a(); x.y(); } } class B extends A {}',
    'class A extends A.Missing { void a() {} void go() { a(); } }',
    'class A<T extends U, U extends T> { T t; void a() {} void go() { a(); t.a(); } }',
    'class A<T> extends ArrayList<A<A<T>>> { void a() {} void go() { a(); Collections.max(this); } }',
    'class A { void a() {} void go() { int n = ; a() } }',
    'class A { void a() {} void go() { if (true) { a(); } } } }',
    'class A { void a() {} } void go() { a(); } }',
    'class A { void a() {} void go() { a();',
    'class A {\n  void a() {\n    if (true) {\n  }\n\n  void go() {\n    a();\n  }\n}',
    'class A {\n  void a() {\n    int n;\n\n  public void go() {\n    a();\n  }\n}',
  ])('%j', (source) => checkCalls(source, ['A.go() -> A.a()']));

  test('a call that fits no overload is a guess', () =>
    checkCallees('class A { static void f(int n) {} static void f(long n) {} }', 'A.f("text");', ['~A.f(int)']));

  test('errors are listed by line', () => {
    expect(parser.read('class A {\n void a() { int n = 1 }\n void b() {}\n}').outline.syntaxErrorLines).toEqual([2]);
  });

  test('any damage to real files leaves edges whose ends exist', () => {
    const paths = readdirSync(exampleWorkspace, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('.java'),
    );
    const texts = Object.fromEntries(
      paths.sort().map((path) => [path, readFileSync(join(exampleWorkspace, path), 'utf8')]),
    );
    const damage = fc.tuple(
      fc.constantFrom(...paths),
      fc.nat(),
      fc.nat(30),
      fc.constantFrom('', '{', '}', '(', '"', '<', '->', '.', 'class '),
    );
    const property = fc.property(fc.array(damage, { minLength: 20, maxLength: 40 }), (damages) => {
      const damaged = { ...texts };
      for (const [path, place, length, insertion] of damages) {
        const at = place % damaged[path].length;
        damaged[path] = damaged[path].slice(0, at) + insertion + damaged[path].slice(at + length);
      }
      const files = resolveAll(damaged);
      const keys = files.flatMap(({ file, outline }) => outline.methods.map(({ key }) => `${file}#${key}`));
      expect(new Set(keys).size).toBe(keys.length);
      const ends = files.flatMap(({ file, edges }) =>
        edges.flatMap(({ from, to }) => [`${file}#${from}`, `${to.file}#${to.key}`]),
      );
      expect(ends.filter((end) => !keys.includes(end))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe('valid Java that the grammar does not know', () => {
  test.each([
    'import module java.base; class A { void a() {} void go() { a(); } }',
    'class A { int n = 0x1__F; void a() {} void go() { if (this instanceof R(@Min(1) final int x)) a(); } }',
    'class A { void a() {} void go() { switch (this) { case R(B _), R(C _) -> a(); } } }',
    'class A { int caf\\u00e9; void a() {} void go() { a(); } }',
    'class A { void a() {} void b(String @Nullable ... names) {} void go() { a(); } }',
  ])('%s', (source) => {
    checkCalls(source, ['A.go() -> A.a()']);
    expect(parser.read(source).outline.syntaxErrorLines).toEqual([]);
  });

  test('statements before super', () =>
    checkCalls(
      'class B { B() {} B(int n) {} } class A extends B { static int a() { return 1; } A() { int n = a(); super(n); } }',
      ['A.<init>() -> A.a()', 'A.<init>() -> B.<init>(int)'],
    ));

  test('a compact source file', () => checkCalls('void a() {} void main() { a(); }', ['Main.main() -> Main.a()']));
});

describe('nesting', () => {
  const F = 'class A { static A f(Object o) { return null; } }';

  test('long chains of operators and of else-if are flat', () => {
    checkCallees(F, `String s = A.f(1)${' + "x"'.repeat(5000)};`, ['A.f(Object)']);
    checkCallees(F, `${'if (true) {} else '.repeat(3000)} A.f(1);`, ['A.f(Object)']);
  });

  test.each([
    ['calls', (depth: number) => `A${'.f(1)'.repeat(depth)};`],
    ['arguments', (depth: number) => `${'A.f('.repeat(depth / 2)}1${')'.repeat(depth / 2)};`],
    ['lambdas', (depth: number) => `Object o = ${'() -> '.repeat(depth)}A.f(1);`],
  ])('%s are resolved up to the limit and refused past it', (_, nested) => {
    checkCallees(F, nested(MAX_NESTING - 10), ['A.f(Object)']);
    expect(() => checkCallees(F, nested(MAX_NESTING + 10), [])).toThrow(NestingLimitError);
  });
});
