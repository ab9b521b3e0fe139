import { describe, expect, it } from 'vitest';
import { NestingLimitError } from '../../src/languages/parsing/tree';
import { keysOf, outlineOf } from './check';

describe('valid Kotlin that the grammar alone misreads', () => {
  it.each([
    'class C { val v = 1 }',
    'val f = g(fun(a, b) = a, fun A.(c: C) {})',
    'class C { fun a() {} fun b() {} init {} }',
    'fun f(a: Any) = when (a) { is Int if a > 0 -> 1; is Long if (a > 0) -> 2; else if a != 3 -> 3; else -> 4 }',
    'context(log: Logger, _: Clock)\nprivate fun f() {}',
    'val s = $$"""{"$id": $${a}}"""',
    'fun f() { open(); final.x = internal; sealed += suspend { out to by }\n where(1)\n in_range()\n init { } }',
    'fun f() { get("/a") { }\n set(1) { }\n catch { }\n val data = value\n fun g() {} }',
    '@Suppress("a") @[A B(1)] class C @Inject\nprivate constructor(@get:A val a: @A () -> Unit)',
    'class C(b: B) : B by b { fun f() {} }',
    'class C { var a = 1; private set\n var b = 1\n @A set(v)\n { field = v }\n val c: List<A>\n field = f() }',
    'fun f() { try { }\n catch (e: E) { }\n finally { }\n if (a) for (b in c) d()\n if (a) b else while (c) d() }',
    'fun f() { a@ for (b in c) { d e@{ return@e; continue@a } };; if (a) b; else c }',
    'fun f() { g(String?::plus)\n ::g.h()\n +"text"\n val a = b::class\n private fun h() {} }',
    'enum class E { A { val a get() = 1 }, B(1,), ; companion object { var b = 1\n private set } }',
    'fun <T> f(a: T & Any, b: suspend T.() -> Unit,) where T : A, T : B = g<T,>(a[1,]) /* a /* nested */ b */',
    'fun interface F { fun f() }\ndata object O\n@JvmInline value class V(val v: Int)\nannotation class A(val a: IntArray = [])',
  ])('%s', (text) => {
    const { methods, syntaxErrorLines } = outlineOf(`${text}\nfun last() {}`);
    expect(syntaxErrorLines).toEqual([]);
    const functions = [...text.matchAll(/\bfun (?:<T> )?(?!interface)(\w+)\(/g)].map(([, name]) => name);
    const found = methods.filter(({ kind, key }) => kind === 'method' && key !== 'A.a()');
    expect(found.map(({ simpleName }) => simpleName)).toEqual([...functions, 'last']);
    expect(found.filter(({ enclosing }) => enclosing !== undefined).length).toBeLessThan(2);
  });

  it('keeps the members of a class with a delegate', () => {
    expect(outlineOf('class C(b: B) : B by b {\n fun f() {}\n}').methods[1]).toMatchObject({ key: 'C.f()' });
    expect(outlineOf('class C(b: B) : B by b {\n fun f() {}\n}').methods[1]).not.toHaveProperty('enclosing');
  });
});

describe('half-typed Kotlin', () => {
  const around = (line: string) => `class Cart {
    fun before() {}

    fun typing(a: Int) {
        ${line}
    }

    fun after() { say("after") }
}

fun outside() {}
`;
  const ALL = ['Cart.before()', 'Cart.typing(Int)', 'Cart.after()', 'SampleKt.outside()'];

  it.each([
    'items.',
    'val a =',
    'add(a, ',
    'if (a > ',
    'if (a) {',
    'say("open',
    'say("${a',
    'say("""a',
    '@',
    ')',
    'a b c d',
  ])('loses no function to %s, and tells the line', (line) => {
    const { methods, syntaxErrorLines } = outlineOf(around(line));
    expect(methods.map(({ key }) => key)).toEqual(ALL);
    expect(methods[2]!.literals).toEqual([{ text: 'after', line: 8 }]);
    expect(syntaxErrorLines).toEqual([5]);
  });

  it('loses no function to a stray brace', () => {
    expect(outlineOf(around('}'))).toMatchObject({ methods: ALL.map((key) => ({ key })), syntaxErrorLines: [5] });
  });

  it('keeps a function whose header is unfinished', () => {
    expect(keysOf(around('').replace('a: Int', 'a: Int, b: '))).toEqual(ALL);
    expect(keysOf(around('').replace('a: Int)', 'a: Int'))).toEqual(ALL.with(1, 'Cart.typing()'));
  });

  it('reads a text that ends in an annotation', () => {
    expect(keysOf('class A {\n  val x: Int = 1\n  @Foo')).toEqual(['A.x']);
  });

  it('keeps the functions before the cut, wherever a text is cut off', () => {
    const text = around('items.filter { it > "a${b}" }.forEach(::add)');
    for (let end = text.indexOf('fun typing'); end < text.length; end++)
      expect(keysOf(text.slice(0, end))[0]).toBe(ALL[0]);
  });

  it('takes a long chain, and refuses deep nesting', () => {
    expect(keysOf(`val a = ${'b + '.repeat(5000)}c`)).toEqual(['SampleKt.a']);
    expect(() => keysOf(`val a = ${'('.repeat(600)}1${')'.repeat(600)}`)).toThrow(NestingLimitError);
  });
});
