import { describe, expect, it } from 'vitest';
import { checkCallees, checkCalls, checkFields, checkOverrides, resolveAll } from './check';

/** `Other` has the same members as `Item`, so only the right type gives the right call. */
const SHOP = `
class Item { fun ship() {}; fun box(): Box<Item> = TODO() }
class Other { fun ship() {} }
class Box<T> { fun open(): T = TODO() }
lateinit var item: Item
lateinit var items: List<Item>
lateinit var byName: Map<String, Item>
`;
const ships = (statements: string, declarations = '', others: string[] = []) =>
  checkCallees(SHOP + declarations, statements, ['Item.ship', ...others]);

describe('inferred types', () => {
  it.each([
    'val a = item; a.ship()',
    'val a = if (true) item else null; a?.ship()',
    'val a = when { true -> item; else -> error("no") }; a.ship()',
    'val a = try { item } catch (e: Exception) { return } finally { Other() }; a.ship()',
    '(byName["a"] ?: return).ship()',
    'for ((_, a) in byName) a.ship()',
    'for ((i, a) in items.withIndex()) a.ship()',
    'val (a, b) = 1 to item; b.ship()',
    'arrayOf(item)[0].ship()',
    'Array(2) { item }.first().ship()',
    'val a by lazy { item }; a.ship()',
    '(items + item).last().ship()',
    'ArrayList<Item>().get(0).ship()',
    'mutableMapOf<Int, MutableList<Item>>().getOrPut(1) { mutableListOf() }[0].ship()',
    'val f = { a: Int -> item }; f(1).ship()',
    'val f = fun(): Item { return item }; f().ship()',
    'if (!item.ship().equals(1)) return',
  ])('%s', (statements) => ships(statements));

  it('passes through generic classes', () => ships('item.box().open().ship()', '', ['Item.box', 'Box.open']));

  it('infers functions and properties across files', () => {
    checkCalls(
      {
        'a/Stock.kt':
          'package a\nimport b.Item as Good\nclass Stock { val all = listOf(Good()); fun first() = all[0] }',
        'b/Item.kt': 'package b\nclass Item { fun ship() {} }\nval shared get() = a.Stock()',
        'Sample.kt': 'import b.*\nfun run() = shared.first().ship()',
      },
      ['run -> ItemKt.shared', 'run -> Stock.first', 'run -> Item.ship'],
    );
  });

  it('survives types that are inferred from each other', () => {
    checkCalls('fun a() = b().c()\nfun b() = a().c()\ntypealias A = B\ntypealias B = A\nfun c(a: A) = a.d()', [
      'a -> b',
      'b -> a',
    ]);
  });

  it('keeps the calls of a chain of inferred types that is deeper than the stack', () => {
    const steps = Array.from({ length: 1500 }, (_, n) => n);
    checkCalls(
      `${steps.map((n) => `fun f${n}() = f${n + 1}() + 1`).join('\n')}\nfun f1500() = 0`,
      steps.map((n) => `f${n} -> f${n + 1}`),
    );
  });
});

describe('lambdas', () => {
  it.each([
    'item.let { it.ship() }',
    'item.run { ship() }',
    'with(item) { ship() }',
    'Other().apply { item.apply { ship() } }',
    'item.apply outer@{ Other().apply { this@outer.ship() } }',
    'item.takeIf { true }?.also { }?.ship()',
    'items.filter { true }.sortedBy { 1 }.forEach { it.ship() }',
    'items.map { a -> a to 1 }.forEach { (a, _) -> a.ship() }',
    'items.groupBy { 1 }.mapValues { it.value.first() }.values.single().ship()',
    'listOf(1).flatMap { items }.asSequence().mapNotNull { if (true) return@mapNotNull null; it }.first().ship()',
    'items.sortedWith(compareBy { it.ship(); 1 })',
    'listOf(1).fold(item) { a, _ -> a }.ship()',
    'listOf<Any>().filterIsInstance<Item>().first().ship()',
    'byName.forEach { (_, a) -> a.ship() }',
    'items.stream().forEach { it.ship() }',
    'buildList { add(item) }.first().ship()',
    'runCatching { item }.getOrThrow().ship()',
    'java.util.function.Consumer<Item> { it.ship() }',
    'val f: Item.() -> Unit = { ship() }',
    'items.forEach(Item::ship)',
    'val f = item::ship',
    'kotlinx.coroutines.runBlocking { item }.ship()',
  ])('%s', (statements) => ships(statements));

  it("gives a builder's lambda its receiver", () => {
    ships('pack { ship() }', 'fun pack(block: Item.() -> Unit) = item.block()', ['pack']);
    ships('on { it.ship() }', 'fun interface Hook { fun run(a: Item) }\nfun on(hook: Hook) {}', ['on']);
    ships('on { it.ship() }', 'typealias Hook<T> = (T) -> Unit\nfun on(hook: Hook<Item>) {}', ['on']);
  });

  it('refers to the overload that fits, to constructors and to getters', () => {
    checkCallees(
      'fun f(a: Int) {}\nfun f(a: String) {}\nclass A(val n: Int) { val twice get() = n * 2 }',
      'listOf("a").forEach(::f); listOf(1).map(::A).map(A::twice)',
      ['f(String)', 'A.<init>(Int)', 'A.twice'],
    );
  });
});

describe('smart casts', () => {
  it.each([
    'if (any is Item) any.ship()',
    'if (any !is Item) return\nany.ship()',
    'any is Item && any.ship() == Unit',
    'any !is Item || any.ship() == Unit',
    'when (any) { is Other -> {}; is Item -> any.ship() }',
    'when (val a = any) { is Item if true -> a.ship() }',
    'any as Item; any.ship()',
    'any as? Item ?: return; any.ship()',
    'require(any is Item); any.ship()',
    'with(any) { if (this is Item) ship() }',
    'var a: Any; a = item; a.ship()',
    'val pair = any to 1; if (pair.first is Item) pair.first.ship()',
  ])('%s', (statements) => ships(statements, 'lateinit var any: Any'));

  it('ends with its branch', () => {
    checkCallees(`${SHOP}fun Any.ship() {}`, 'val a: Any = 1; if (a is Item) println(); a.ship()', ['ship']);
  });

  it('takes type arguments from the declared type', () => {
    ships(
      'if (r is Ok) r.value.ship()',
      'sealed class R<T>\nclass Ok<T>(val value: T) : R<T>()\nlateinit var r: R<Item>',
    );
  });
});

describe('choosing a function', () => {
  it('goes by types, names and defaults', () => {
    const overloads =
      'fun f(a: Int) {}\nfun f(a: Long) {}\nfun f(a: Any) {}\nfun f(a: Int = 0, b: String) {}\nfun f(vararg a: Char) {}';
    checkCallees(overloads, 'f(1)', ['f(Int)']);
    checkCallees(overloads, 'f(1L * 2)', ['f(Long)']);
    checkCallees(overloads, 'f("a")', ['f(Any)']);
    checkCallees(overloads, 'f(b = "a")', ['f(Int,String)']);
    checkCallees(overloads, "f('a', 'b')", ['f(Char[])']);
  });

  it('inherits default values', () => {
    checkCallees(
      'interface A { fun f(a: Int = 1) }\nclass B : A { override fun f(a: Int) {} }\nfun B.f() {}',
      'B().f()',
      ['B.f'],
    );
  });

  it('prefers a member to an extension, and the nearer receiver type', () => {
    const declarations = `${SHOP}fun Item.ship() {}\nfun List<Item>.sum() {}\nfun List<Other>.sum() {}\nfun Iterable<Item>.sum(a: Int = 0) {}`;
    checkCallees(declarations, 'item.ship(); items.sum()', ['Item.ship()', 'sum(List)']);
  });

  it('finds local functions, member extensions, companions, objects and inner classes', () => {
    checkCalls(
      `open class Base { companion object { fun shared() {} } }
      object Log { fun write() {} }
      class A : Base() {
        fun Int.twice() = 2
        inner class Part(n: Int)
        fun run() { fun local() = shared(); local(); 1.twice(); make(); Log.write(); Part(1) }
        companion object Factory { fun make() = A.Factory.make(1); fun make(n: Int) = 0 }
      }`,
      [
        ...['A.local()', 'A.twice(Int)', 'A.Factory.make()', 'Log.write()', 'A.Part.<init>(Int)'].map(
          (to) => `A.run() -> ${to}`,
        ),
        'A.local() -> Base.Companion.shared()',
        'A.Factory.make() -> A.Factory.make(Int)',
      ],
    );
  });

  it('sees the classes in its companion', () => {
    checkCalls('class A { companion object { class B(n: Int) { fun f() {} } }\n fun g(b: B) = b.f().also { B(1) } }', [
      'A.g -> A.Companion.B.f',
      'A.g -> A.Companion.B.<init>',
    ]);
  });

  it('sees only what is imported, under its alias', () => {
    checkCalls(
      {
        'a/A.kt': 'package a\nfun f() {}\nfun g() {}\nobject O { fun h() {} }',
        'b/B.kt': 'package b\nfun f() {}\nprivate fun k() {}',
        'Sample.kt': 'import a.f as first\nimport a.O.h\nimport b.*\nfun run() { first(); f(); g(); h(); k() }',
      },
      ['run -> AKt.f', 'run -> BKt.f', 'run -> O.h'],
    );
  });

  it('follows constructors into superclasses and init blocks', () => {
    checkCalls(
      `open class A(n: Int) { open fun f() {} }
      class B(s: String) : A(1) { init { }; constructor() : this(""); override fun f() = super.f() }
      enum class E(n: Int) { X(1) }
      val o = object : A(2) {}`,
      [
        'B.<init>(String) -> A.<init>(Int)',
        'B.<init>(String) -> B.<init>',
        'B.<init>() -> B.<init>(String)',
        'B.f() -> A.f()',
        'E.X -> E.<init>(Int)',
        'o -> A.<init>(Int)',
      ],
    );
  });

  it("types a data class's copy and components", () => {
    ships('val (_, a) = d.copy(n = 1); a.ship()', 'data class D(val n: Int, val item: Item)\nlateinit var d: D');
  });
});

describe('operators', () => {
  const names =
    'plus(o: M)=this minusAssign(o: M){} unaryMinus()=this not()=this inc()=this get(i: Int)=this set(i: Int, o: M){} contains(o: M)=true compareTo(o: M)=0 rangeTo(o: M)=0 invoke(){} component1()=0';
  const members = names.split(/ (?=\w+\()/).map((member) => `operator fun ${member}`);
  const M = `class M { ${members.join('\n')}\n infix fun with(o: M) {}\n override fun equals(other: Any?) = true }\nlateinit var m: M`;

  it.each([
    ['m + m', 'plus'],
    ['m += m', 'plus'],
    ['m -= m', 'minusAssign'],
    ['-m', 'unaryMinus'],
    ['!m', 'not'],
    ['m++', 'inc'],
    ['m[1]', 'get'],
    ['m[1] = m', 'set'],
    ['m !in m', 'contains'],
    ['m >= m', 'compareTo'],
    ['m..m', 'rangeTo'],
    ['m()', 'invoke'],
    ['val (a) = m', 'component1'],
    ['m with m', 'with'],
    ['m != m', 'equals'],
  ])('%s calls %s', (statement, name) => checkCallees(M, statement, [`M.${name}`]));

  it('makes no call of a comparison with null', () => checkCallees(M, 'm == null', []));
});

describe('delegation', () => {
  it("calls a property's delegate, and takes its type from it", () => {
    checkCalls(
      `class Item { fun ship() {} }
      class Saved<T> { operator fun getValue(a: Any?, p: Any): T = TODO(); operator fun setValue(a: Any?, p: Any, v: T) {} }
      var item by Saved<Item>()
      fun run() = item.ship()`,
      ['item -> Saved.getValue', 'item -> Saved.setValue', 'run -> item', 'run -> Item.ship'],
    );
  });

  it('calls the interface of a class that delegates', () => {
    checkCallees('interface S { fun f() }\nclass D(s: S) : S by s\nlateinit var d: D', 'd.f()', ['S.f']);
  });
});

describe('properties', () => {
  const CART = `class Cart(val owner: String) {
    val items = mutableListOf<Int>()
    var limit = 0
      set(value) { field = value }
    val size get() = items.size
    fun add() { items += 1; limit++; size }
    fun clear() = items.clear()
    fun show() = "$owner $limit"
  }`;

  it('calls only the accessors that are written', () =>
    checkCalls(CART, ['Cart.add -> Cart.limit', 'Cart.add -> Cart.size']));

  it('records reads and writes', () => {
    checkFields(CART, [
      'Cart.<init> writes Cart.owner',
      'Cart.items writes Cart.items',
      'Cart.limit writes Cart.limit',
      'Cart.size reads Cart.items',
      'Cart.add reads Cart.items',
      'Cart.add writes Cart.items',
      'Cart.add reads Cart.limit',
      'Cart.add writes Cart.limit',
      'Cart.add reads Cart.size',
      'Cart.clear writes Cart.items',
      'Cart.show reads Cart.owner',
      'Cart.show reads Cart.limit',
    ]);
  });
});

describe('overrides', () => {
  it('links functions and properties to those of every ancestor', () => {
    checkOverrides(
      `interface A<T> { fun f(a: T); fun f(a: String); val n: Int }
      abstract class B : A<Int> { override fun f(a: Int) {} }
      val o = object : B() { override fun f(a: Int) {}; override val n get() = 1 }`,
      ['B.f(Int) -> A.f(T)', 'SampleKt$1.f(Int) -> B.f(Int)', 'SampleKt$1.f(Int) -> A.f(T)', 'SampleKt$1.n -> A.n'],
    );
  });

  it('leads from common code through expect to each actual', () => {
    const actual = 'actual fun now(zone: Int) = 1\nactual class Clock { actual fun tick() {} }';
    const edges = resolveAll({
      'src/commonMain/Time.kt': 'expect fun now(zone: Int = 0): Int\nexpect class Clock { fun tick() }',
      'src/commonMain/Use.kt': 'fun use(clock: Clock) { now(); clock.tick() }',
      'src/jvmMain/Time.kt': `${actual}\nfun own() = use(Clock()).also { now() }`,
      'src/jsMain/Time.kt': actual,
    }).flatMap(({ file, edges }) => edges.map(({ from, kind, to }) => `${file} ${from} ${kind} ${to.file} ${to.key}`));
    expect(edges.map((edge) => edge.replace(/src\/|Main\/\w+\.kt|\w+\.|\(.*?\)/g, '')).sort()).toEqual([
      'common use calls common now',
      'common use calls common tick',
      'js now overrides common now',
      'js tick overrides common tick',
      'jvm now overrides common now',
      'jvm own calls common use',
      'jvm own calls jvm now',
      'jvm tick overrides common tick',
    ]);
  });
});

describe('libraries', () => {
  const library = (statements: string, expected: string[], declarations = '') =>
    checkCallees(`import lib.*\nimport lib.View\n${SHOP}${declarations}`, statements, expected);

  it("makes no edge for a library's member that has a namesake", () => library('View().ship(); find().ship()', []));

  it.each([
    'val a by inject<Item>(); a.ship()',
    'remember { item }.ship()',
    'mutableStateOf(item).value.ship()',
    'LiveData<Item>().observe(1) { it.ship() }',
  ])('guesses that a class which went in comes out: %s', (statements) => library(statements, ['~Item.ship']));

  it("knows an extension of a library's class, and guesses it for another that may extend that", () => {
    library('View().fadeOut()', ['fadeOut'], 'fun View.fadeOut() {}');
    library('Button().fadeOut()', ['~fadeOut'], 'fun View.fadeOut() {}');
    library('screen { fadeOut() }', ['~fadeOut'], 'fun View.fadeOut() {}');
  });

  it("does not take a library's value for the receiver of any extension with a plain name", () => {
    checkCalls({ 'A.kt': 'val Int.value get() = 1', 'Sample.kt': 'fun run() = lib.state().value' }, []);
  });
});
