import { expect, test } from 'vitest';
import { loadSyntax } from '../../src/repair/file-syntax';
import { installDirectory } from '../support/paths';
import { editorOf, lines } from './editor';
import { workspaceOf } from './team';

const edit = editorOf('src/Cart.kt', await loadSyntax('src/Cart.kt', installDirectory));
const kotlin = (code: string) => `\`\`\`kotlin\n${code}\n\`\`\``;

const CART = `// A licence.
package shop

import kotlin.math.max

class Cart(private val prices: List<Int>, val limit: Int = 10) : Sized {
    private var count = 0
    val isEmpty: Boolean
        get() = prices.size == 1

    init {
        require(limit > 1)
    }

    constructor(price: Int) : this(listOf(price), 2)

    /** The sum. */
    @Synchronized
    fun total(): Int {
        var sum = 1
        prices.forEach { sum += it }
        return sum
    }

    override fun size() = count + 1

    companion object {
        fun of(price: Int) = Cart(price + 1)
    }
}

data class Line(val units: Int = 0)

fun String.label() = "\${trim()} {"
`;
const TOTAL = 'fun total(): Int {\n  var sum = 0\n  prices.forEach { sum += it }\n  return sum\n}';

test.each([
  ['a function', kotlin(TOTAL), 'sum = 1', 'sum = 0'],
  ['one in a shortened class', kotlin(`class Cart {\n// ...\n${TOTAL}\n}`), 'sum = 1', 'sum = 0'],
  ['one with its file and no fence', `File: Cart.kt\n${TOTAL}`, 'sum = 1', 'sum = 0'],
  ['the whole file', kotlin(CART.replace('sum = 1', 'sum = 0')), 'sum = 1', 'sum = 0'],
  ['an expression body', kotlin('override fun size() = count'), 'count + 1', 'count'],
  ["a companion's function", kotlin('companion object {\n  fun of(price: Int) = Cart(price)\n}'), 'price + 1', 'price'],
  ['an extension', kotlin('fun String.label() = "${trim()} }"'), '} {"', '} }"'],
  ['a getter', kotlin('val isEmpty: Boolean\n  get() = prices.size == 0'), 'size == 1', 'size == 0'],
  ['an init block', kotlin('init {\n  require(limit > 0)\n}'), 'limit > 1', 'limit > 0'],
  ['a second constructor', kotlin('constructor(price: Int) : this(listOf(price), 3)'), '), 2)', '), 3)'],
  ['a header', kotlin('data class Line(val units: Int = 1)'), 'Int = 0', 'Int = 1'],
  ['lines', lines('var sum=1', 'var sum = 0'), 'sum = 1', 'sum = 0'],
])('%s changes that and nothing else', (_, reply, from, to) => {
  expect(edit(CART, reply)).toBe(CART.replace(from, () => to));
});

test('imports, properties and helpers go beside the suspect', () => {
  const reply = kotlin(`import kotlin.math.min
private val spare = 1
override fun size() = count.capped() + spare
private fun Int.capped() = min(this, limit)`);
  expect(edit(CART, reply, { focus: ['Cart.size()'] })).toBe(
    CART.replace('max\n', 'max\nimport kotlin.math.min\n')
      .replace('== 1\n', '== 1\n    private val spare = 1\n')
      .replace('count + 1', 'count.capped() + spare')
      .replace('    }\n}\n', '    }\n\n    private fun Int.capped() = min(this, limit)\n}\n'),
  );
  const loose = 'fun String.label() = short(this)\n\nprivate fun short(text: String) = text.take(3)\n';
  expect(edit(CART, kotlin(loose), { focus: ['CartKt.label(String)'] })).toBe(CART.replace(/fun String.*\n/, loose));
});

test.each([
  ['a missing brace', CART.replace('return sum\n    }', 'return sum')],
  ['an open string', CART.replace('sum = 1', 'sum = "1')],
])('a file with %s is mended by one function', (_, text) => {
  expect(edit(text, kotlin(TOTAL))).toBe(CART.replace('sum = 1', 'sum = 0'));
});

test.each([
  ['a statement', 'var sum = 0', /no complete method/],
  ['code that does not parse', 'override fun size() = count + + * )', /does not parse|no complete method/],
])('refuses %s', (_, code, why) => {
  expect(edit(CART, kotlin(code))).toMatch(why);
});

test('a fix goes from a Kotlin suspect to a patch, and may edit the Java on its chain', async () => {
  const { fix, suspect } = await workspaceOf({
    'src/Cart.kt': CART,
    'src/Till.java': 'class Till {\n  int pay(Cart cart) { return cart.total() + 1; }\n}\n',
  });
  const reply = `${kotlin(TOTAL)}\n\`\`\`java\nint pay(Cart cart) { return cart.total(); }\n\`\`\``;
  const repair = await fix({ suspect: suspect('Till.pay', 'Cart.total') }, { 'repair/specialist': reply });
  expect(repair.promptsOf('specialist')[0]).toMatch(
    /File: src\/Cart\.kt\n```kotlin[^]*```java[^]*in a ```kotlin block/,
  );
  expect(repair.changes.map(({ after }) => after)).toEqual([
    CART.replace('sum = 1', 'sum = 0'),
    expect.stringContaining('return cart.total(); }'),
  ]);
});
