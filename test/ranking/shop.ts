import { indexInline } from '../support/codebase';

const main = (name: string, members: string, heading = `class ${name}`) => ({
  [`src/main/java/shop/${name}.java`]: `package shop;\n${heading} {\n${members.trim()}\n}\n`,
});

/** The first member of each class starts at line 3. */
export const SHOP = {
  ...main(
    'Cart',
    `
  int total(Store store, Tax tax) {
    int sum = store.load();
    return tax.apply(sum);
  }
  void checkout(Store store, Tax tax) {
    if (total(store, tax) == 0) throw new EmptyCartException("There is nothing to pay for in this cart");
  }
  Runnable later(Store store) {
    return new Runnable() {
      public void run() {
        store.load();
      }
    };
  }`,
  ),
  ...main('Store', 'int load();', 'interface Store'),
  ...main('DiskStore', 'public int load() { return Blocks.read() + 1; }', 'class DiskStore implements Store'),
  ...main('Blocks', 'static int read() { return 512; }'),
  ...main(
    'Tax',
    `
  int ratePercent;
  int apply(int amount) {
    return amount + amount * ratePercent / 100;
  }
  void configure(String setting) {
    ratePercent = Integer.parseInt(setting);
    System.err.println("Changed the rate of tax to " + setting);
  }`,
  ),
  ...main(
    'Mailer',
    `
  /** Greets a newcomer. */
  void sendWelcomeLetter() { String lockFile = "outbox"; }
  void purge() { int file = 0; int age = 1; int lock = 2; }`,
  ),
  ...main('EmptyCartException', 'EmptyCartException(String text) {}', 'class EmptyCartException extends Error'),
  'src/test/java/shop/BlocksTest.java': `package shop;
class BlocksTest {
  void survivesPowerOutage() { Blocks.read(); }
}`,
};

let shop: ReturnType<typeof indexInline> | undefined;

export function indexShop() {
  return (shop ??= indexInline(SHOP));
}

export const TRACE = `java.lang.ArithmeticException: / by zero
\tat shop.Cart.total(Cart.java:5)
\tat shop.Cart.checkout(Cart.java:8)`;
