import { describe, test } from 'vitest';
import { checkCallees, checkCalls, checkFields } from './check';

describe('libraries that are not in the workspace', () => {
  const ORDER = 'class Order { void ship() {} void info(String s) {} int size() { return 0; } }';

  test.each([
    'Logger log = null; log.info("");',
    'log.atInfo().info("");',
    'Loggers.get().info("");',
    'assertThat(new Order()).size();',
    'ImmutableList<Order> orders = null; orders.reverse().size();',
    'new ArrayList<Order>().size();',
    'Logger log = Loggers.get(Order.class); log.info("");',
  ])('%s makes no edge', (statement) => checkCallees(ORDER, statement, []));

  test.each([
    'ImmutableList<Order> orders = null; orders.get(0).ship();',
    'ImmutableList<Order> orders = null; for (var order : orders) order.ship();',
    'Mono<Order> mono = null; mono.filter(order -> true).subscribe(order -> order.ship());',
    'Orders orders = null; orders.findById(1).orElseThrow().ship();',
    'checkNotNull(new Order()).ship();',
    'Pair<Order, String> pair = null; pair.left.ship();',
    'Handler handler = order -> order.ship();',
    'context.getBean(Order.class).ship();',
  ])('%s is a guess', (statement) =>
    checkCallees(
      `${ORDER} interface Orders extends JpaRepository<Order, Long> {} interface Handler extends Action<Order> {}`,
      statement,
      ['~Order.ship()'],
    ),
  );

  test('what is typed inside a library’s call is still exact', () =>
    checkCallees(ORDER, 'Library.on((Order order) -> order.ship(), Order::size);', ['Order.ship()', 'Order.size()']));

  test('a library’s type picks an overload by its name', () =>
    checkCallees(
      'class A { static void f(Logger l) {} static void f(String s) {} static void f(Appender a) {} }',
      'Logger l = null; A.f(l);',
      ['A.f(Logger)'],
    ));

  test('an overload that hangs on a library’s result is a guess', () =>
    checkCallees(
      'class A { static void f(String s) {} static void f(Object o) {} static void g(int n) {} }',
      'A.f(Lib.get()); A.g(Lib.get());',
      ['~A.f(String)', 'A.g(int)'],
    ));

  test.each([
    ['parser.getLongValue()', 'long'],
    ['parser.currentName()', 'String'],
    ['Pointer.compile("")', 'Pointer'],
    ['Pointer.ROOT', 'Pointer'],
    ['parser.tokenLocation()', 'JsonLocation'],
    ['ImmutableList.of()', 'Iterable'],
    ['new ImmutableSet<>()', 'Iterable'],
    ['new ApiException()', 'Throwable'],
    ['new Widget()', 'Object'],
  ])('names guide the guess for %s', (value, chosen) => {
    const overloads = [
      'Order',
      'byte',
      'long',
      'Long',
      'Object',
      'String',
      'Throwable',
      'Pointer',
      'JsonLocation',
      'Iterable',
    ];
    const methods = overloads.map((type) => `static void f(${type} value) {}`).join(' ');
    checkCallees(`${ORDER} class A { ${methods} }`, `Parser parser = null; A.f(${value});`, [`~A.f(${chosen})`]);
  });

  test('two nested classes of a library with one name stay apart', () =>
    checkCallees(
      'class A { static void f(In.Option o) {} static void f(Out.Option o) {} }',
      'Out.Option o = null; A.f(o);',
      ['A.f(Option)#2'],
    ));

  test('a call that fits no overload of ours goes to the library superclass', () =>
    checkCalls('class View extends Widget { void show(int n) {} void go() { show("text"); super.show(1); } }', []));
});

describe('Lombok', () => {
  const model = (declarations: string) => `import lombok.*; class Cat { void feed() {} } ${declarations}`;
  test.each([
    ['@Data class Home { Cat cat; }', 'new Home().getCat().feed();'],
    ['@Value class Home { Cat cat; }', 'new Home(null).getCat().feed();'],
    ['class Home { @Getter static Cat cat; }', 'Home.getCat().feed();'],
    ['@Data @Accessors(fluent = true) class Home { Cat cat; }', 'new Home().cat(null).cat().feed();'],
    [
      '@Data @Accessors(chain = true) class Home { Cat cat; boolean open; }',
      'new Home().setOpen(true).getCat().feed();',
    ],
    ['@With @Getter class Home { Cat cat; }', 'new Home().withCat(null).getCat().feed();'],
    ['@Value(staticConstructor = "of") class Box<T> { T pet; }', 'Box.of(new Cat()).getPet().feed();'],
    [
      '@Builder(toBuilder = true) class Home { Cat cat; }',
      'Home.builder().cat(null).build().toBuilder().build().cat.feed();',
    ],
    [
      '@Builder class Home { @Singular List<Cat> cats; }',
      'Home.builder().cat(null).clearCats().build().cats.get(0).feed();',
    ],
    ['class Home { Cat cat; @Builder Home(int rooms) {} }', 'Home.builder().rooms(1).build().cat.feed();'],
    [
      '@SuperBuilder class Base { int id; } @SuperBuilder class Home extends Base { Cat cat; }',
      'Home.builder().id(1).cat(null).build().cat.feed();',
    ],
    ['', 'val cat = new Cat(); cat.feed();'],
  ])('%s', (declarations, statement) => checkCallees(model(declarations), statement, ['Cat.feed()']));

  test('a written accessor is the target, and a generated constructor is not mistaken for a written one', () =>
    checkCallees(
      model('@Data @AllArgsConstructor class Home { Cat cat; Home(int n) {} Cat getCat() { return cat; } }'),
      'new Home(new Cat()).getCat();',
      ['Home.getCat()'],
    ));

  test('a chain goes on through an injected interface', () =>
    checkCalls(
      model(
        'interface Shelter { Cat find(); } @RequiredArgsConstructor class Vet { private final Shelter shelter; void visit() { shelter.find().feed(); } }',
      ),
      ['Vet.visit() -> Shelter.find()', 'Vet.visit() -> Cat.feed()'],
    ));

  test('generated accessors read and write their fields', () =>
    checkFields(
      model(`@Data @Builder class Home { boolean open; int rooms; }
        class User { void go(Home home) { home.setOpen(home.isOpen()); Home.builder().rooms(1); } }`),
      ['User.go(Home) reads Home.open', 'User.go(Home) writes Home.open', 'User.go(Home) writes Home.rooms'],
    ));
});
