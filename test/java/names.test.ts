import { describe, expect, test } from 'vitest';
import { checkCallees, checkCalls, resolveAll } from './check';

const PETS = 'class Cat { void feed() {} } class Dog { void feed() {} }';

describe('scopes', () => {
  test('a call goes to the declared type of its receiver', () =>
    checkCalls(
      `interface Store { void add(int n); }
       class Cart { Store store; void buy() { store.add(1); } }`,
      ['Cart.buy() -> Store.add(int)'],
    ));

  test('a local hides a field only from its declaration to the end of its block', () =>
    checkCalls(
      `${PETS} class Home { Cat pet;
         void before() { pet.feed(); Dog pet; }
         void inside(Dog pet) { pet.feed(); }
         void after() { { Dog pet; } for (Dog pet : new Dog[0]); try (Dog pet = null) {} pet.feed(); }
         void qualified(Dog pet) { this.pet.feed(); } }`,
      [
        'Home.before() -> Cat.feed()',
        'Home.inside(Dog) -> Dog.feed()',
        'Home.after() -> Cat.feed()',
        'Home.qualified(Dog) -> Cat.feed()',
      ],
    ));

  test('a variable hides a class of the same name', () =>
    checkCallees(PETS, 'Dog Cat = null; Cat.feed();', ['Dog.feed()']));

  test('an inherited field hides a captured local', () =>
    checkCalls(
      `${PETS} class Base { Cat pet; } class Home { void go(Dog pet) { new Base() { void run() { pet.feed(); } }; } }`,
      ['Home$1.run() -> Cat.feed()'],
    ));

  test('a private member is not inherited, so the outer one is meant', () =>
    checkCalls(
      `${PETS} class Base { private Cat pet; private void help() {} }
       class Home { Dog pet; void help() {} class Room extends Base { void go() { pet.feed(); help(); } } }`,
      ['Home.Room.go() -> Dog.feed()', 'Home.Room.go() -> Home.help()'],
    ));

  test('a private member class hides the one that its owner inherits', () =>
    checkCalls(
      `class Outer { static class Entry { void own() {} }
         class Middle extends Top { private class Entry {} }
         class Bottom extends Middle { void go(Entry entry) { entry.own(); } } }
       class Top { class Entry { void own() {} } }`,
      ['Outer.Bottom.go(Entry) -> Outer.Entry.own()'],
    ));

  test('the innermost class with the name hides the others, also when the method is the JDK’s', () =>
    checkCalls(
      `class Outer { void size() {} void log() {}
         class Inner extends ArrayList<String> { void log() {} void go() { size(); log(); } void up() { Outer.this.log(); } } }`,
      ['Outer.Inner.go() -> Outer.Inner.log()', 'Outer.Inner.up() -> Outer.log()'],
    ));

  test.each([
    ['Cat[] cats = {}; cats[0].feed();'],
    ['Cat cats[][] = {}; cats[0].clone()[0].feed();'],
    ['var cats = new Cat[2][]; for (var cat : cats[0]) cat.feed();'],
    ['Object pet = null; ((Cat) pet).feed();'],
    ['Cat cat; (cat = null).feed();'],
    ['(true ? null : new Cat()).feed();'],
    ['var cat = switch (1) { case 1 -> new Cat(); default -> { yield new Cat(); } }; cat.feed();'],
    ['outer: do { synchronized (this) { assert new Cat().feed() : "fed"; } } while (true);'],
  ])('%s', (statements) => checkCallees(PETS, statements, ['Cat.feed()']));

  test('a multi-catch parameter has the common supertype', () =>
    checkCallees(
      'class Fault extends Exception { void log() {} } class A extends Fault { void log() {} } class B extends Fault {}',
      'try {} catch (A | B fault) { fault.log(); }',
      ['Fault.log()'],
    ));
});

describe('imports', () => {
  const library = {
    'a/Tool.java':
      'package a; public class Tool { public static Tool ONE; public static void use() {} public void a() {} public static class Part { public static void fit() {} } }',
    'b/Tool.java': 'package b; public class Tool { public static void use(int... n) {} }',
  };
  const check = (header: string, statement: string, expected: string[]) =>
    checkCalls(
      { ...library, 'User.java': `${header} class User { void go() { ${statement} } }` },
      expected.map((callee) => `User.go() -> ${callee}`),
    );

  test.each([
    ['package b; import a.Tool;', 'Tool.use();', ['Tool.use()']],
    ['package b; import a.*;', 'Tool.use();', ['Tool.use(int[])']],
    ['package c; import a.*;', 'Tool.use(); b.Tool.use();', ['Tool.use()', 'Tool.use(int[])']],
    ['import static a.Tool.use;', 'use();', ['Tool.use()']],
    ['import static a.Tool.*;', 'use(); ONE.a(); Part.fit();', ['Tool.use()', 'Tool.a()', 'Tool.Part.fit()']],
    ['import static a.Tool.*; import static b.Tool.*;', 'use(1);', ['Tool.use(int[])']],
    ['import a.Tool.Part;', 'Part.fit();', ['Tool.Part.fit()']],
    ['import a.Tool.*;', 'Part.fit();', ['Tool.Part.fit()']],
    ['package a; import org.library.Tool;', 'Tool.use();', []],
    ['import static org.library.Other.use; import static a.Tool.*;', 'ONE.a();', ['Tool.a()']],
    ['package c;', 'Tool.use();', []],
  ])('%s %s', check);

  test('a class of the project hides one of java.lang', () =>
    checkCallees('class String { int length() { return 0; } }', 'new String().length(); "".length();', [
      'String.length()',
    ]));

  test('two modules with the same class stay apart', () => {
    const module = (name: string) => ({
      [`${name}/src/main/java/p/Config.java`]: 'package p; class Config { static void load() {} }',
      [`${name}/src/test/java/p/ConfigTest.java`]: 'package p; class ConfigTest { void test() { Config.load(); } }',
    });
    const targets = resolveAll({ ...module('app'), ...module('app-admin') }).flatMap(({ edges }) =>
      edges.map(({ to }) => to.file),
    );
    expect(targets).toEqual(['app/src/main/java/p/Config.java', 'app-admin/src/main/java/p/Config.java']);
  });
});

describe('classes', () => {
  test('constructors, with this and with a written or implied super', () =>
    checkCalls(
      `class Base { Base() {} Base(int n) {} }
       class Sub extends Base { Sub() { this(""); } Sub(String s) { super(1); } Sub(long n) {} static void make() { new Sub(1); } }`,
      [
        'Sub.<init>() -> Sub.<init>(String)',
        'Sub.<init>(String) -> Base.<init>(int)',
        'Sub.<init>(long) -> Base.<init>()',
        'Sub.make() -> Sub.<init>(long)',
      ],
    ));

  test('an anonymous class calls its superclass’s constructor, and its methods are its own', () =>
    checkCalls(
      `class Task { Task(int n) {} void step() {} }
       class Home { void help() {} void go() { new Task(1) { { step(); } void own() { help(); } }.own(); } }`,
      [
        'Home.go() -> Task.<init>(int)',
        'Home.go() -> Home$1.own()',
        'Home$1.<init> -> Task.step()',
        'Home$1.own() -> Home.help()',
      ],
    ));

  test('local classes and records', () =>
    checkCalls(
      `${PETS} class Home { void go(Cat cat) {
         class Step { Step next() { cat.feed(); return new Step().next(); } }
         record Pair(Dog dog) {}
         new Step().next(); new Pair(null).dog().feed(); } }`,
      [
        'Home$1Step.next() -> Cat.feed()',
        'Home$1Step.next() -> Home$1Step.next()',
        'Home.go(Cat) -> Home$1Step.next()',
        'Home.go(Cat) -> Dog.feed()',
      ],
    ));

  test('an inner class is created from its outer object', () =>
    checkCallees(
      `${PETS} class Box<T> { class Lid { Lid() {} T top() { return null; } } }`,
      'new Box<Cat>().new Lid().top().feed();',
      ['Box.Lid.<init>()', 'Box.Lid.top()', 'Cat.feed()'],
    ));

  test('super, default methods and a chosen interface', () =>
    checkCalls(
      `interface A { default void m() {} } interface B extends A { default void m() {} } interface C { default void n() {} }
       class Base implements A { public void n() {} }
       class Sub extends Base implements B, C { void go() { m(); n(); } public void own() { super.m(); C.super.n(); Runnable r = C.super::n; } }`,
      ['Sub.go() -> B.m()', 'Sub.go() -> Base.n()', 'Sub.own() -> A.m()', 'Sub.own() -> C.n()'],
    ));

  test('of an abstract class’s method and an interface’s, javac takes the interface’s', () =>
    checkCalls(
      `interface Sized { int size(); } abstract class Base { public abstract int size(); }
       abstract class Bag extends Base implements Sized { void go() { size(); } }`,
      ['Bag.go() -> Sized.size()'],
    ));

  test('of two interfaces’ methods, the last is taken', () =>
    checkCallees(
      'interface A { int size(); } interface B { int size(); } interface C extends A, B {}',
      'C c = null; c.size();',
      ['B.size()'],
    ));

  test('a class that makes an implemented method abstract again wins over an interface', () =>
    checkCalls(
      `interface Sized { int size(); } class Top { public int size() {} } abstract class Base extends Top { public abstract int size(); }
       abstract class Bag extends Base implements Sized { void go() { size(); } }`,
      ['Bag.go() -> Base.size()'],
    ));

  test('where the workspace holds java.lang, implied constructor calls reach it, and an array’s clone does not', () =>
    checkCalls(
      {
        'Object.java': 'package java.lang; public class Object { public Object() {} protected Object clone() {} }',
        'Enum.java': 'package java.lang; public class Enum<E> { protected Enum(String name, int ordinal) {} }',
        'Kind.java': 'enum Kind { ONE; Kind() {} void go(int[] all) { all.clone(); new Cloneable() {}; } }',
      },
      [
        'Enum.<init>(String,int) -> Object.<init>()',
        'Kind.<init>() -> Enum.<init>(String,int)',
        'Kind.go(int[]) -> Object.<init>()',
      ],
    ));

  test('enums', () =>
    checkCalls(
      `enum Op { ADD(1) { void apply() { log(); } }, NOP { void apply() {} }; Op(int n) {} Op() {} abstract void apply(); static void log() {}
         static void all() { values()[0].apply(); } static void one() { valueOf("ADD").apply(); } }`,
      ['Op.ADD -> Op.<init>(int)', 'Op$1.apply() -> Op.log()', 'Op.all() -> Op.apply()', 'Op.one() -> Op.apply()'],
    ));

  test('a record’s written members are targets and its implicit ones are not', () =>
    checkCallees(
      `${PETS} record Pair(Cat cat, Dog dog) { Pair {} public Dog dog() { return dog; } }`,
      'var pair = new Pair(null, null); pair.cat().feed(); pair.dog();',
      ['Pair.<init>(Cat,Dog)', 'Cat.feed()', 'Pair.dog()'],
    ));

  test('field initializers and blocks are callers', () =>
    checkCalls(
      'class A { static int n = make(), m = 1; static { make(); } { make(); } static { make(); } static int make() { return 1; } }',
      ['A.n -> A.make()', 'A.<clinit> -> A.make()', 'A.<init> -> A.make()', 'A.<clinit>#2 -> A.make()'],
    ));

  test('an edge stands once, at the line of the name in its first call', () => {
    const [{ edges }] = resolveAll('class A { A next() {\n return this\n.next(\n)\n.next(); } }');
    expect(edges.map(({ line }) => line)).toEqual([3]);
  });
});

describe('patterns', () => {
  const shapes = `${PETS} record Box<T>(T content) {} record Pair(Box<Cat> box, Dog dog) {} class Outer { record In(Cat cat) {} }`;
  test.each([
    ['if (o instanceof Cat cat && true) cat.feed();'],
    ['if (!(o instanceof final Cat cat)) return; cat.feed();'],
    ['if (!(o instanceof Cat cat) || (o instanceof Dog dog && true)) return; cat.feed();'],
    ['switch (o) { case Dog pet -> {} case Cat pet when pet.feed() -> {} default -> {} }'],
    ['if (o instanceof Pair(Box(var cat), _)) cat.feed();'],
    ['switch (o) { case Pair(var box, Dog dog): box.content().feed(); }'],
    ['switch (o) { case Outer.In(var cat) -> cat.feed(); default -> {} }'],
    ['if (o instanceof Outer.In(Cat cat)) cat.feed();'],
    ['switch (o) { case final Cat cat -> cat.feed(); case Dog _, Pair _ -> {} }'],
  ])('%s', (statements) => checkCallees(shapes, `Object o = null; ${statements}`, ['Cat.feed()']));

  test('a binding does not hide a field after its statement', () =>
    checkCalls(
      `${PETS} class Home { Cat pet; void go(Object o) { if (o instanceof Dog pet) { return; } pet.feed(); } }`,
      ['Home.go(Object) -> Cat.feed()'],
    ));
});
