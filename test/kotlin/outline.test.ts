import { describe, expect, it } from 'vitest';
import { languageOf } from '../../src/languages/languages';
import { keysOf, outlineOf } from './check';

const CART = `package shop

import shop.money.*

/** Holds what a customer wants. */
class Cart(private val owner: String, var limit: Int = 10) : Base(owner), Priced {
    constructor() : this("nobody")

    init { require(limit > 0) { "The limit $limit of \${owner.trim()} is too low" } }

    private val items = mutableListOf<Item>()
    lateinit var note: String

    val total: Int
        get() = items.sumOf { it.price }

    /** Adds one. */
    @Deprecated("Use put")
    internal fun add(
        item: Item,
        vararg tags: String,
    ) {
        fun check() { if (item.price < 0 || tags.isEmpty()) throw IllegalStateException("Negative") }
        listen(object : Listener { override fun changed() = check() })
    }

    companion object { @JvmName("of") fun empty() = Cart() }
}

interface Priced { val price: Int }
enum class Size(val units: Int) { SMALL(1), LARGE(9) { override fun toString() = "L" } }
fun List<Cart>.cheapest(by: (Cart) -> Int): Cart = minBy(by)
val registry by lazy { Registry() }
`;

describe('the outline of Kotlin', () => {
  const outline = outlineOf(CART, 'cart-rules.kt');
  const place = (key: string) => outline.methods.find((method) => method.key === key)!;

  it('has every kind of place', () => {
    expect(outline).toMatchObject({ packageName: 'shop', syntaxErrorLines: [] });
    expect(outline.methods.map(({ key, kind }) => `${kind} ${key}`)).toEqual([
      'constructor Cart.<init>(String,Int)',
      'constructor Cart.<init>()',
      'initializer Cart.<init>',
      'field Cart.items',
      'field Cart.total',
      'method Cart.add(Item,String[])',
      'method Cart.check()',
      'method Cart$1.changed()',
      'method Cart.Companion.empty()',
      'field Priced.price',
      'constructor Size.<init>(Int)',
      'field Size.SMALL',
      'field Size.LARGE',
      'method Size$1.toString()',
      'method Cart_rulesKt.cheapest(List,Function1)',
      'field Cart_rulesKt.registry',
    ]);
  });

  it('spans a function from its annotations on, with its KDoc before', () => {
    const add = place('Cart.add(Item,String[])');
    expect(add).toMatchObject({ startLine: 18, nameLine: 19, endLine: 25, visibility: 'package' });
    expect(add.signature).toBe('add(item: Item, vararg tags: String)');
    expect(CART.slice(add.docStart, add.start).trim()).toBe('/** Adds one. */');
    expect(CART.slice(add.start, add.end)).toMatch(/^@Deprecated[^]*\}\)\n {4}\}$/);
    expect(place('Cart.check()')).toMatchObject({ enclosing: 5, branches: 2, throws: ['IllegalStateException'] });
    expect(place('Cart.total')).toMatchObject({ startLine: 14, endLine: 15 });
  });

  it('lists types with their supertypes and properties', () => {
    expect(outline.types.find(({ name }) => name === 'Cart')).toMatchObject({
      supertypes: ['Base', 'Priced'],
      fields: ['owner', 'limit', 'items', 'note', 'total'],
    });
  });

  it('gives the names that the JVM sees', () => {
    expect(place('Cart.Companion.empty()').jvmNames).toEqual(['of']);
    expect(keysOf('@file:JvmName("Carts")\npackage shop\nfun `an empty cart`() {}')).toEqual(['Carts.an empty cart()']);
    expect(outlineOf('@get:JvmName("size") val count get() = 1').methods[0]!.jvmNames).toEqual(['size']);
  });

  it.each([
    ['"The limit $limit of ${a.b("}")} is low"', ['}', 'The limit {} of {} is low']],
    ['"\\$5 \\u00e9\\n$"', ['$5 é\n$']],
    ['"""a\\n "$b""""', ['a\\n "{}"']],
    ['$$"$a costs $$b"', ['$a costs {}']],
    ['"""\n    |one\n    |  two\n    """.trimMargin()', ['one\n  two']],
    ['"// no /* comment"', ['// no /* comment']],
  ])('reads the literal %s', (literal, expected) => {
    expect(outlineOf(`fun f() = ${literal}`).methods[0]!.literals.map(({ text }) => text)).toEqual(expected);
  });

  it("makes one place of a script's statements, and leaves build scripts out", () => {
    expect(keysOf('#!/usr/bin/env kotlin\nfun f() {}\nprintln(f())\nf()', 'deploy.main.kts')).toEqual([
      'Deploy_main.f()',
      'Deploy_main.<init>',
    ]);
    expect(languageOf('tools/deploy.main.kts')?.name).toBe('Kotlin');
    expect(languageOf('app/build.gradle.kts')).toBeUndefined();
  });

  it.each([
    ['CRLF', CART.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\ufeff${CART}`],
    ['tabs', CART.replaceAll('    ', '\t')],
    ['no last line break', CART.trimEnd()],
  ])('is the same with %s', (_, text) => {
    const withoutOffsets = ({ methods, ...rest }: typeof outline) => ({
      ...rest,
      methods: methods.map((method) => ({ ...method, docStart: 0, start: 0, end: 0 })),
    });
    expect(withoutOffsets(outlineOf(text, 'cart-rules.kt'))).toEqual(withoutOffsets(outline));
  });
});
