import { describe, expect, test } from 'vitest';
import { parser } from './check';

const methodsOf = (source: string) => parser.read(source).outline.methods;
const onlyMethod = (members: string) => methodsOf(`class A { ${members} }`)[0];

describe('outline', () => {
  test('a method, with offsets in UTF-16 and lines that leave out its Javadoc', () => {
    const text = [
      'package a.b; // 🐞',
      'class Cart {',
      '  /** Adds. @deprecated */',
      '  @Timed',
      '  protected static <T> void add(java.util.List<? extends T> items, int sizes[], String... notes) {',
      '    if (items == null || sizes == null) throw new IllegalStateException("no\\titems \\u00e9");',
      '  }',
      '}',
    ].join('\r\n');
    expect(parser.read(text).outline).toEqual({
      packageName: 'a.b',
      syntaxErrorLines: [],
      types: [{ name: 'Cart', kind: 'class', supertypes: [], fields: [], startLine: 2, endLine: 8 }],
      methods: [
        {
          key: 'Cart.add(List,int[],String[])',
          typeName: 'Cart',
          simpleName: 'add',
          kind: 'method',
          signature: 'add(java.util.List<? extends T> items, int[] sizes, String... notes)',
          parameterTypes: ['List', 'int[]', 'String[]'],
          startLine: 4,
          nameLine: 5,
          endLine: 7,
          docStart: text.indexOf('/**'),
          start: text.indexOf('@Timed'),
          end: text.length - 3,
          visibility: 'protected',
          isStatic: true,
          hasBody: true,
          isTrivial: false,
          branches: 2,
          throws: ['IllegalStateException'],
          literals: [{ text: 'no\titems é', line: 6 }],
        },
      ],
    });
  });

  test('types of every kind', () => {
    const { types } = parser.read(
      'interface I extends a.J<K> { enum E implements I { X } record R(int x) {} @interface N { int value(); } }',
    ).outline;
    expect(types.map(({ name, kind, supertypes, fields }) => [name, kind, supertypes, fields])).toEqual([
      ['I', 'interface', ['J'], []],
      ['I.E', 'enum', ['I'], ['X']],
      ['I.R', 'record', [], ['x']],
      ['I.N', 'annotation', [], []],
    ]);
  });

  test('only fields with code or a string are places', () => {
    const places = methodsOf('enum A { X, Y(1); int n = 1; String s = "s", t; Object o = new Object(); }');
    expect(places.map(({ key, kind }) => `${kind} ${key}`)).toEqual(['field A.Y', 'field A.s', 'field A.o']);
  });

  test('overloads with the same simple names get different keys', () => {
    const places = methodsOf('class A { void f(java.util.Date d) {} void f(java.sql.Date d) {} }');
    expect(places.map(({ key }) => key)).toEqual(['A.f(Date)', 'A.f(Date)#2']);
  });

  test('anonymous classes are numbered as javac does: arguments before receivers, lambdas last', () => {
    const body = (name: string) => `new Object() { void ${name}() {} }`;
    const places = methodsOf(
      `class A { void go() { f(${body('a')}).g(() -> ${body('b')}, ${body('c')}); class L { void d() { ${body('e')}; } } } }`,
    );
    expect(places.map(({ key, enclosing }) => [key, enclosing])).toEqual([
      ['A.go()', undefined],
      ['A$2.a()', 0],
      ['A$3.b()', 0],
      ['A$1.c()', 0],
      ['A$1L.d()', 0],
      ['A$1L$1.e()', 4],
    ]);
  });

  test('a text block loses its indent', () => {
    expect(onlyMethod('String s = """\r\n    one \\\r\n    two\r\n      three\r\n    """;').literals[0].text).toBe(
      'one two\n  three\n',
    );
  });

  test.each([
    ['int f() { return n; }', true],
    ['void f(int n) { this.n = n; }', true],
    ['int f(int n) { return other.f(n, 0); }', true],
    ['A() { this(1); }', true],
    ['int f(int n) { return g(n + 1); }', false],
    ['int f() { return a.b().c(); }', false],
    ['void f() { n += 1; }', false],
    ['void f() {}', false],
  ])('%s is trivial: %s', (member, isTrivial) => expect(onlyMethod(member).isTrivial).toBe(isTrivial));

  test('branches', () => {
    const body = `if (a) ; else if (b && c) {} else {} for (;;) {} while (a) {} for (int n : all) {}
      switch (n) { case 1: case 2: default: } try {} catch (Error e) {} return a ? 1 : 2;`;
    expect(onlyMethod(`int f() { ${body} }`).branches).toBe(10);
  });

  test('facts survive JSON', () => {
    const facts = parser.read('class A { Runnable r = () -> new Object() { void f() {} }; }');
    expect(JSON.parse(JSON.stringify(facts))).toStrictEqual(facts);
  });
});
