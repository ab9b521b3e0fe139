import { describe, it } from 'vitest';
import { checkCalls, checkFields, checkOverrides } from './check';

describe('Kotlin that uses Java', () => {
  const java = {
    'Order.java': `import java.util.*;
      public class Order {
        public int count;
        public Order(int n) {}
        public static Order of(String... skus) { return null; }
        public List<? extends Line> getLines() { return null; }
        public boolean isOpen() { return true; }
        public void setOpen(boolean open) {}
        public String getURL() { return ""; }
        public void add(int n) {} public void add(long n) {} public void add(Object o) {}
        public void each(Visitor<Line> visitor) {}
        public static class Line { public void ship() {} }
        public interface Visitor<T> { void visit(T value); }
      }`,
  };
  const check = (statements: string, expected: string[]) =>
    checkCalls(
      { ...java, 'Sample.kt': `fun run(order: Order) { ${statements} }` },
      expected.map((to) => `run(Order) -> Order.${to}`),
    );

  it.each([
    ['Order(1); Order.of("a", "b")', ['<init>(int)', 'of(String[])']],
    ['order.lines.first().ship()', ['getLines()', 'Line.ship()']],
    ['order.isOpen = !order.isOpen; order.url', ['isOpen()', 'setOpen(boolean)', 'getURL()']],
    ['order.add(order.count); order.add("a")', ['add(int)', 'add(Object)']],
    ['order.each { it.ship() }', ['each(Visitor)', 'Line.ship()']],
  ])('%s', check);

  it("reads and writes fields, Lombok's too", () => {
    checkFields(
      {
        ...java,
        'User.java': '@lombok.Data public class User { private String name; }',
        'Sample.kt': 'fun run(order: Order, user: User) { order.count = user.name.length }',
      },
      ['run writes Order.count', 'run reads User.name'],
    );
  });

  it('overrides its methods', () => {
    checkOverrides({ ...java, 'Sample.kt': 'class Rush : Order(1) { override fun add(n: Long) {} }' }, [
      'Rush.add(Long) -> Order.add(long)',
    ]);
  });
});

describe('Java that uses Kotlin', () => {
  const kotlin = {
    'Carts.kt': `
      class Item { fun ship() {} }
      class Cart @JvmOverloads constructor(val first: Item = Item(), n: Int = 0) {
        val last get() = first
        var isOpen = true
          set(value) { field = value }
        @JvmField val spare = Item()
        @get:JvmName("count") val size get() = 0
        @JvmOverloads fun add(a: Int, b: Int = 0) = first
        fun each(action: (Item) -> Unit) {}
        companion object { const val MAX = 1; fun empty() {}; @JvmStatic fun full() = Item() }
      }
      object Stock { fun refill() {} }
      fun Cart.total(): Int = 0
      @JvmName("renamed") fun original() {}`,
    'Prices.kt': '@file:JvmName("Prices")\nfun round(a: Int) {}\nfun round(a: Long) {}',
    'Taxes.kt': '@file:JvmName("Prices")\n@file:JvmMultifileClass\nfun tax() {}',
  };
  const sources = (statements: string) => ({
    ...kotlin,
    'Use.java': `class Use { void run(Cart cart) { ${statements} } }`,
  });

  it.each([
    [
      'CartsKt.total(cart); CartsKt.renamed(); Prices.round(1L);',
      ['CartsKt.total(Cart)', 'CartsKt.original()', 'Prices.round(Long)'],
    ],
    ['cart.getFirst().ship(); cart.isOpen();', ['Item.ship()']],
    [
      'cart.getLast().ship(); cart.setOpen(false); cart.count();',
      ['Cart.last', 'Item.ship()', 'Cart.isOpen', 'Cart.size'],
    ],
    ['cart.spare.ship();', ['Item.ship()']],
    ['new Cart(); cart.add(1).ship(); cart.add(1, 2);', ['Cart.<init>(Item,Int)', 'Cart.add(Int,Int)', 'Item.ship()']],
    ['Cart.Companion.empty(); Cart.full().ship();', ['Cart.Companion.empty()', 'Cart.Companion.full()', 'Item.ship()']],
    ['Prices.tax();', ['Prices.tax()']],
    ['Stock.INSTANCE.refill();', ['Stock.refill()']],
    ['cart.each(item -> { item.ship(); return null; });', ['Cart.each(Function1)', 'Item.ship()']],
  ])('%s', (statements, expected) => {
    checkCalls(
      sources(statements),
      expected.map((to) => `Use.run(Cart) -> ${to}`),
    );
  });

  it('uses the fields behind accessors and companions', () => {
    checkFields(
      {
        'Cart.kt': 'class Cart { lateinit var note: String\n companion object { lateinit var last: Cart } }',
        'Use.java': 'class Use { void run() { Cart.last.setNote(""); Cart.Companion.toString(); } }',
      },
      ['Use.run reads Cart.Companion.last', 'Use.run writes Cart.note'],
    );
  });

  it('overrides functions and properties', () => {
    checkOverrides(
      {
        'Priced.kt': 'interface Priced { val price: Int; fun cut(by: Int) }',
        'Book.java': 'class Book implements Priced { public int getPrice() { return 1; } public void cut(int by) {} }',
      },
      ['Book.getPrice -> Priced.price', 'Book.cut -> Priced.cut'],
    );
  });
});
