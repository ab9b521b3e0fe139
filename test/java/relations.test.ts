import { describe, expect, test } from 'vitest';
import { checkFields, checkOverrides, resolveAll } from './check';

describe('overrides', () => {
  test('an implementation points to the method of every ancestor', () =>
    checkOverrides(
      `interface Store<T> { void put(T item); }
       abstract class Base<T> implements Store<T> { public abstract void put(T item); }
       class Names extends Base<String> { public void put(String name) {} void put(Integer other) {} }`,
      ['Base.put(T) -> Store.put(T)', 'Names.put(String) -> Base.put(T)', 'Names.put(String) -> Store.put(T)'],
    ));

  test('an inherited method implements an interface that its own class does not', () =>
    checkOverrides(
      {
        'Job.java': 'interface Job { void run(); }',
        'Worker.java': 'class Worker { public void run() {} }',
        'Nightly.java': 'class Nightly extends Worker implements Job {}',
      },
      ['Worker.run() -> Job.run()'],
    ));

  test('anonymous classes, enum constants and generic methods', () =>
    checkOverrides(
      `interface Job { <T> void run(List<T> items); }
       enum Kind { ONE { void go() { new Job() { public <U> void run(List<U> items) {} }; } }; void go() {} }`,
      ['Kind$1.go() -> Kind.go()', 'Kind$1$1.run(List) -> Job.run(List)'],
    ));

  test('static, private and other packages’ hidden methods are not overridden', () =>
    checkOverrides(
      {
        'a/A.java':
          'package a; public class A { public static void s() {} private void p() {} void hidden() {} protected void open() {} }',
        'b/B.java':
          'package b; class B extends a.A { public static void s() {} void p() {} void hidden() {} protected void open() {} }',
      },
      ['B.open() -> A.open()'],
    ));

  test('supertypes in the project are listed', () => {
    const [{ supertypes }] = resolveAll('interface I {} class A { class B extends A implements I, Runnable {} }');
    expect(supertypes.map(({ from, to }) => `${from} -> ${to.key}`)).toEqual(['A.B -> A', 'A.B -> I']);
  });
});

describe('field accesses', () => {
  test.each([
    ['int copy = count;', ['reads A.count']],
    ['this.count = 1;', ['writes A.count']],
    ['count++;', ['reads A.count', 'writes A.count']],
    ['next.count += 1;', ['reads A.next', 'reads A.count', 'writes A.count']],
    ['int count = 0; count++;', []],
    ['cells[count][0] = 1;', ['reads A.count', 'writes A.cells']],
    ['names.size();', ['reads A.names']],
    ['names.add("");', ['writes A.names']],
    ['names.remove(0);', ['reads A.names', 'writes A.names']],
    ['Stream.of("").forEach(names::add);', ['writes A.names']],
    ['groups.computeIfAbsent("", key -> null).add("");', ['reads A.groups', 'writes A.groups']],
    ['groups.get("").add("");', ['reads A.groups', 'writes A.groups']],
    ['next.add();', ['reads A.next']],
    ['text.replace("a", "b");', ['reads A.text']],
    ['switch (Kind.ONE) { case TWO: }', ['reads Kind.ONE', 'reads Kind.TWO']],
    ['new Point(1).x();', ['reads Point.x']],
  ])('%s', (statement, expected) =>
    checkFields(
      `enum Kind { ONE, TWO } record Point(int x) {}
       class A { int count; A next; int[][] cells; String text; List<String> names; Map<String, List<String>> groups;
         void add() {} void go() { ${statement} } }`,
      expected.map((access) => `A.go() ${access}`),
    ),
  );

  test('an initializer writes its field, and an inherited field is its declarer’s', () =>
    checkFields('class A { Object lock = new Object(); } class B extends A { Object go() { return lock; } }', [
      'A.lock writes A.lock',
      'B.go() reads A.lock',
    ]));
});
