import { describe, test } from 'vitest';
import { checkCallees, checkCalls } from './check';

/** `overloads` are parameter lists of `A.f`, and `chosen` is the one that a call with `values` goes to. */
function checkChoice(overloads: string[], values: string, chosen: string) {
  const methods = overloads.map((parameters) => {
    const [, variables = '', list] = /^(<.*?> )?(.*)$/.exec(parameters)!;
    const named = list.split('; ').map((type, index) => type && `${type} p${index}`);
    return `static ${variables} void f(${named.join(', ')}) {}`;
  });
  checkCallees(`class A { ${methods.join(' ')} }`, `byte b = 0; char c = 0; Integer boxed = 0; A.f(${values});`, [
    `A.f(${chosen})`,
  ]);
}

describe('overloads', () => {
  test.each([
    [['int', 'long', 'Object'], 'b', 'int'],
    [['short', 'int'], 'c', 'int'],
    [['int', 'long'], '1L', 'long'],
    [['int', 'long'], '1 << 2L', 'int'],
    [['byte', 'int'], '-b', 'int'],
    [['char', 'int'], 'c + 1', 'int'],
    [['char', 'int'], 'true ? c : 0', 'char'],
    [['float', 'double'], '1 * 2f', 'float'],
    [['boolean', 'int'], '1 < 2 & true', 'boolean'],
    [['String', 'int'], '1 + 2 + "x"', 'String'],
    [['long', 'Integer'], '1', 'long'],
    [['Object', 'int'], 'boxed', 'Object'],
    [['long', 'String'], 'boxed', 'long'],
    [['Number', 'String'], '1', 'Number'],
    [['Object', 'int...'], '1', 'Object'],
    [['String', 'String...'], '"a", "b"', 'String[]'],
    [['Object...', 'String...'], '', 'String[]'],
    [['Object...', 'String; Object...'], '"a", 1', 'String,Object[]'],
    [['Object', 'Object...'], 'new String[0]', 'Object[]'],
    [['Object', 'Object[]'], 'new int[0]', 'Object'],
    [['Object', 'String', 'int'], 'null', 'String'],
    [['Object', 'CharSequence'], 'new StringBuilder()', 'CharSequence'],
    [['Iterable<?>', 'Collection<?>', 'Set<?>'], 'List.of(1)', 'Collection'],
    [['Object', 'List<String>'], 'new ArrayList<Integer>()', 'Object'],
    [['Object', 'Class<?>'], 'int.class', 'Class'],
    [['<T> T', 'String'], '"a"', 'String'],
    [['<T extends Number> T', 'Object'], '"a"', 'Object'],
    [['<T> T', '<T> List<T>'], 'new ArrayList<>()', 'List'],
    [['String', 'Integer'], 'Objects.requireNonNull(boxed)', 'Integer'],
    [['String', 'Object'], 'true ? "a" : 1', 'Object'],
    [['int', 'Object'], '"a".length()', 'int'],
    [['Object', 'List<? extends Number>'], '(List<?>) null', 'Object'],
    [['Iterable<?>', 'Thread'], 'IntStream.of().collect(Thread::currentThread, null, null)', 'Thread'],
  ])('%j with (%s)', checkChoice);
});

describe('overloads on functional interfaces', () => {
  test.each([
    [['Runnable', 'Consumer<String>'], 's -> {}', 'Consumer'],
    [['Runnable', 'Callable<String>'], '() -> "a"', 'Callable'],
    [['Runnable', 'Callable<String>'], '() -> { "a".trim(); }', 'Runnable'],
    [['Runnable', 'Callable<String>'], '() -> "a".trim()', 'Callable'],
    [['Runnable', '<T> Callable<T>'], '() -> System.gc()', 'Runnable'],
    [['Runnable', '<T> Callable<T>'], 'System::gc', 'Runnable'],
    [['Runnable', '<T> Callable<T>'], '() -> { throw new Error(); }', 'Callable'],
    [['IntSupplier', 'Supplier<Integer>'], '() -> 1', 'IntSupplier'],
    [['IntSupplier', 'Supplier<Integer>'], '() -> boxed', 'Supplier'],
    [['ToIntFunction<String>', 'ToLongFunction<String>'], 'String::length', 'ToIntFunction'],
    [['Supplier<String>', 'Function<String, String>'], 'String::trim', 'Function'],
    [['Object', 'Supplier<String>'], 'String::new', 'Supplier'],
    [['IntConsumer', 'Consumer<String>'], '(String s) -> {}', 'Consumer'],
  ])('%j with (%s)', checkChoice);

  test('in a recursive call the method’s own variable is fixed in the arguments', () =>
    checkCalls('class A { static <T> void f(T one) {} static <T> void f(T[] many) { f(many[0]); } }', [
      'A.f(T[]) -> A.f(T)',
    ]));

  test('a type variable is checked against a lower bound', () =>
    checkCalls(
      `interface Sink extends Consumer<String>, Runnable {}
       class A<T> { void f(Consumer<? super T> c) {} void f(Runnable r) {} void go(Sink sink) { f(sink); } }`,
      ['A.go(Sink) -> A.f(Runnable)'],
    ));

  test('a receiver parameter takes no argument', () =>
    checkCalls('class A { void f(@Ready A this, int n) {} void g(A this) { f(1); } }', ['A.g() -> A.f(int)']));

  test('written type arguments rule an overload out', () =>
    checkCallees(
      'class A { static <U> void f(U seed, int n) {} static <U> void f(Supplier<U> seed, long n) {} }',
      'A.<String>f(String::new, 1);',
      ['A.f(Supplier,long)'],
    ));

  test('an overload that the caller cannot see is passed over', () =>
    checkCalls(
      {
        'a/A.java':
          'package a; public class A { public void f(Object o) {} void f(String s) {} private void f(int n) {} }',
        'B.java': 'class B { void go(a.A a) { a.f(""); a.f(1); } }',
      },
      ['B.go(A) -> A.f(Object)'],
    ));
});
