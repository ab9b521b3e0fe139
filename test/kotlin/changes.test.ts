import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../java/session';
import { read, resolverOf } from './check';

test.each([
  ['a block body', 'class Stock {\n\n fun first() = Item(); fun count(): Int { return 2 } }', []],
  ['an inferred type', 'class Stock { fun first() = Other(); fun count(): Int { return 1 } }', ['Ships.kt']],
  [
    'a new member',
    'class Stock { fun first() = Item(); fun count(): Int { return 1 }; fun report() {} }',
    ['Reports.kt'],
  ],
])('an edit to %s resolves again only the files that it bears on', (_, text, expected) => {
  const session = new Session(read, resolverOf);
  session.save('Stock.kt', 'class Stock { fun first() = Item(); fun count(): Int { return 1 } }');
  session.save('Items.kt', 'class Item { fun ship() {} }\nclass Other { fun ship() {} }');
  session.save('Ships.kt', 'fun ships(stock: Stock) = stock.first().ship()');
  session.save('Reports.kt', 'fun Stock.report() {}\nfun reports(stock: Stock) { stock.report(); stock.count() }');
  expect(session.save('Stock.kt', text)).toEqual(expected);
});

test('any series of edits to Kotlin and Java ends in the edges of a fresh project', () => {
  const pick = fc.constantFrom;
  const text = (...parts: (string | fc.Arbitrary<string>)[]) =>
    fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
  const type = pick('A', 'B', 'J', 'T', 'q.B', 'List<A>');
  const value = pick(
    'A()',
    'B()',
    'J()',
    'T()',
    'v',
    'A().v',
    'B().f()',
    'f()',
    'J().v',
    'A.f()',
    'v.f().v',
    'g()',
    'A() + B()',
  );
  const use = text(value, pick('', '.f()', '.v', '.let { it.f() }', '.run { f() }', '[0].f()'));
  const member = fc.oneof(
    text(pick('', 'private '), 'fun ', pick('', '', 'A.', 'J.'), 'f() = ', use),
    text('fun f(): ', type, ' { ', use, '; ', use, ' }'),
    text('val v', pick(' = ', ' get() = '), use),
    text('operator fun A.plus(b: B) = ', value),
  );
  // Each slot is one part of a file, so that most edits change one thing and leave the rest.
  const slots = [
    pick('package p', 'package p', 'package q'),
    pick(
      '',
      'import q.*',
      'import q.B',
      'import p.A',
      'import p.f as g',
      'import q.f',
      'import q.plus',
      'import p.A.Companion.f',
    ),
    pick('', '', ': A()', ': B()', ': J()'),
    member,
    fc.oneof(member, text('companion object { ', member, ' }')),
    fc.oneof(member, text('typealias T = ', type)),
    pick(
      '',
      'public A getV() { return new A().getV(); }',
      'public B v;',
      'public void f() { AKt.f().f(); A.Companion.f(); }',
    ),
  ];
  const paths = ['one/A.kt', 'one/B.kt', 'two/B.kt', 'one/J.java'];
  const edit = fc.tuple(pick(...paths), fc.nat(slots.length), fc.tuple(...slots));
  const start = fc.tuple(...paths.map(() => fc.tuple(...slots)));
  let edgeCount = 0;
  const property = fc.property(start, fc.array(edit, { minLength: 10, maxLength: 12 }), (files, edits) => {
    const session = new Session(read, resolverOf);
    const parts = new Map(paths.map((path, index) => [path, [...files[index]]]));
    const save = (path: string) => {
      const [home, imports, header, first, second, topLevel, java] = parts.get(path)!;
      const kotlin = `${home}\n${imports}\nopen class ${path[4]} ${header} {\n${first}\n${second}\n}\n${topLevel}`;
      session.save(path, path.endsWith('.kt') ? kotlin : `package p; public class J { ${java} }`);
    };
    paths.forEach(save);
    for (const [path, slot, values] of edits) {
      if (slot === slots.length) {
        session.save(path, undefined);
      } else {
        parts.get(path)![slot] = values[slot];
        save(path);
      }
      for (const [file, resolved] of session.edges) {
        expect({ ...resolved, dependsOn: [] }).toEqual({ ...session.resolvedAlone(file), dependsOn: [] });
        edgeCount += resolved.edges.length;
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
  expect(edgeCount).toBeGreaterThan(200);
});
