import { describe, test } from 'vitest';
import { checkCallees, checkCalls } from './check';

const CAT = 'class Cat { int feed() { return 0; } } class Dog { int feed() { return 0; } }';
const VALUES = 'Cat cat = null; List<Cat> cats = null; Map<String, List<Cat>> byName = null; List<Dog> dogs = null;';

describe('a value keeps its type through the JDK', () => {
  test.each([
    'cats.get(0).feed();',
    'for (var each : cats) each.feed();',
    'for (var entry : byName.entrySet()) entry.getValue().iterator().next().feed();',
    'byName.computeIfAbsent("", name -> new ArrayList<>()).get(0).feed();',
    'byName.forEach((name, list) -> list.forEach(each -> each.feed()));',
    'List<? extends Cat> some = cats; some.stream().findFirst().get().feed();',
    'Optional.of(cat).orElseThrow().feed();',
    'Optional.of("").map(name -> cat).ifPresent(found -> found.feed());',
    'Optional.of("").flatMap(name -> { return Optional.of(cat); }).get().feed();',
    'new ArrayList<>(cats).get(0).feed();',
    'Arrays.asList(cat, cat).get(0).feed();',
    'Collections.<Cat>emptyList().get(0).feed();',
    'Cat.class.cast(null).feed();',
    'cat.getClass().newInstance().feed();',
    'cats.toArray(Cat[]::new)[0].feed();',
    'Stream.of("").map(Cat.class::cast).forEach(each -> each.feed());',
    'Stream.generate(Cat::new).toList().get(0).feed();',
    'byName.values().stream().flatMap(List::stream).mapToInt(each -> each.feed());',
    'byName.entrySet().stream().map(Map.Entry::getValue).forEach(list -> list.get(0).feed());',
    'cats.stream().collect(Collectors.toList()).get(0).feed();',
    'cats.stream().collect(Collectors.toCollection(TreeSet::new)).first().feed();',
    'cats.stream().collect(Collectors.groupingBy(each -> 1, Collectors.summingInt(each -> each.feed())));',
    'dogs.stream().collect(Collectors.toMap(Function.identity(), dog -> cat)).get(null).feed();',
    'cats.sort(Comparator.comparing(each -> each.feed()));',
    'Comparator.comparing((Cat each) -> 1).thenComparing(each -> each.feed());',
    'CompletableFuture.supplyAsync(() -> cat).thenCompose(CompletableFuture::completedFuture).join().feed();',
    'Executors.newCachedThreadPool().submit(() -> cat).get().feed();',
    'ThreadLocal.withInitial(Cat::new).get().feed();',
    'Function<Dog, Function<Cat, Integer>> curried = dog -> each -> each.feed();',
    'ToIntFunction<Cat> chosen = true ? each -> each.feed() : null;',
    'Object cast = (ToIntFunction<Cat> & java.io.Serializable) each -> each.feed();',
    'Consumer<Cat> checked = Objects.requireNonNull(each -> each.feed());',
    'cats.forEach((var each) -> each.feed());',
    'cats.forEach(Cat::feed);',
    'IntSupplier bound = cat::feed;',
    'IntSupplier deep = cats.get(0)::feed;',
  ])('%s', (statement) => checkCallees(CAT, VALUES + statement, ['Cat.feed()']));
});

describe('the project’s own generics', () => {
  test('arguments pass through supertypes', () =>
    checkCallees(
      `${CAT} class Base<A, B> { B second; } class Mid<T> extends Base<Dog, List<T>> {} class Leaf extends Mid<Cat> {}`,
      'new Leaf().second.get(0).feed();',
      ['Cat.feed()'],
    ));

  test('a variable has the members of all its bounds', () =>
    checkCalls(
      'interface A { void a(); } interface B { void b(); } class C<T extends A & B> { <U extends T> void go(U u) { u.a(); u.b(); } }',
      ['C.go(U) -> A.a()', 'C.go(U) -> B.b()'],
    ));

  test.each(['Cage<?>', 'Cage'])('%s falls back on the declared bound', (type) =>
    checkCallees(`${CAT} class Cage<T extends Cat> { T pet; }`, `${type} cage = null; cage.pet.feed();`, [
      'Cat.feed()',
    ]),
  );

  test('a builder returns its own type', () =>
    checkCallees(
      'class Base<S extends Base<S>> { S name() { return null; } } class Sub extends Base<Sub> { void build() {} }',
      'new Sub().name().build();',
      ['Base.name()', 'Sub.build()'],
    ));

  test('an inner class sees the arguments of its outer class', () =>
    checkCalls(
      `${CAT} class Tree<T> { class Node { T value; } Node root; }
       class Cats extends Tree<Cat> { void own(Node node) { node.value.feed(); } void other(Tree<Dog> dogs) { dogs.root.value.feed(); } }`,
      ['Cats.own(Node) -> Cat.feed()', 'Cats.other(Tree) -> Dog.feed()'],
    ));

  test('mixed arguments give their common supertype', () =>
    checkCallees(
      'interface Pet { void feed(); } class Cat implements Pet { public void feed() {} } abstract class Dog implements Pet {}',
      'Dog dog = null; List.of(new Cat(), dog).get(0).feed();',
      ['Pet.feed()'],
    ));

  test('an override with the arguments filled in hides the generic method', () =>
    checkCallees(
      'interface Sink<T> { void put(T t); } interface Names extends Sink<String> { void put(String s); }',
      'Names n = null; n.put("");',
      ['Names.put(String)'],
    ));

  test('an anonymous class with a diamond takes its arguments from the target', () =>
    checkCalls(
      `${CAT} class Box<T> { T pet; } class Home { Box<Cat> box = new Box<>() { void go() { pet.feed(); } }; }`,
      ['Home$1.go() -> Cat.feed()'],
    ));
});

describe('method references', () => {
  const TEXT =
    'class Text { Text() {} Text(String s) {} static Text of(int n) {} static Text of(String s) {} int size() {} static int size(String s) {} }';
  test.each([
    ['Supplier<Text> f = Text::new;', 'Text.<init>()'],
    ['Stream.of("").map(Text::new);', 'Text.<init>(String)'],
    ['Stream.of(1).map(Text::of);', 'Text.of(int)'],
    ['ToIntFunction<Text> f = Text::size;', 'Text.size()'],
    ['ToIntFunction<String> f = Text::size;', 'Text.size(String)'],
  ])('%s', (statement, callee) => checkCallees(TEXT, statement, [callee]));
});
