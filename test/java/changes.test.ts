import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Session } from './session';

describe('an edit to a much-used class', () => {
  const shared = (members: string, imports = '') => `${imports} class Shared { void a() {} void b() {} ${members} }`;
  test.each([
    ['a body', 'class Shared {\n\n void a() { new Object() { void x() {} }; } void b() {} }', []],
    ['a new method', shared('void c() {}'), []],
    ['a new field and import', shared('List<String> names;', 'import java.util.List;'), []],
    ['an overload', shared('void a(int n) {}'), ['UsesA.java']],
    ['a supertype', shared('').replace('Shared', 'Shared extends Thread'), ['UsesA.java', 'UsesB.java']],
  ])('%s', (_, text, expected) => {
    const session = new Session();
    session.save('Shared.java', shared(''));
    session.save('UsesA.java', 'class UsesA { void go(Shared shared) { shared.a(); } }');
    session.save('UsesB.java', 'class UsesB { java.util.List<String> list; void go(Shared shared) { shared.b(); } }');
    session.save('Other.java', 'class Other { void a() { a(); } }');
    expect(session.save('Shared.java', text)).toEqual(expected);
  });
});

test('any series of edits ends in the edges of a fresh project', () => {
  const pick = fc.constantFrom;
  const text = (...parts: (string | fc.Arbitrary<string>)[]) =>
    fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(' '));
  const type = pick('A', 'B', 'C', 'N', 'A.N', 'q.B', 'T', 'A<B>', 'java.util.List<C>');
  const call = pick(
    'm(x)',
    'x.m(x).n()',
    'f.n()',
    'x.f.m(null)',
    'new B(x).n()',
    'n().m(y -> y.n())',
    'x.get(0).n()',
    'x.m(C::n)',
  );
  const member = fc.oneof(
    text(pick('public', 'public static', 'private'), type, 'm(', type, 'x) {', call, ';', call, '; }'),
    text('public', type, pick('n() { return n().n(); }', 'n();')),
    text(pick('public', 'public static'), type, 'f;'),
    text('public B(', type, 'x) {}'),
    text('public static class N', pick('', 'extends A', 'extends C'), '{ public', type, 'n() {} }'),
  );
  // Each slot is one part of a file, so that most edits change one thing and leave the rest.
  const slots = [
    pick('package p;', 'package p;', 'package q;'),
    pick(
      '',
      'import q.*;',
      'import q.B;',
      'import p.A;',
      'import static p.A.*;',
      'import static p.C.m;',
      'import p.A.N;',
    ),
    pick('public class', 'public class', 'public interface'),
    text(pick('', '<T>', '<T extends C>'), pick('', '', 'extends A<C>', 'extends B', 'extends C', 'extends A.N')),
    member,
    member,
    member,
  ];
  const paths = ['one/A', 'one/B', 'one/C', 'two/A', 'two/B'];
  const edit = fc.tuple(pick(...paths), fc.nat(slots.length), fc.tuple(...slots));
  const start = fc.tuple(...paths.map(() => fc.tuple(...slots)));
  let edgeCount = 0;
  const property = fc.property(start, fc.array(edit, { minLength: 10, maxLength: 15 }), (files, edits) => {
    const session = new Session();
    const parts = new Map(paths.map((path, index) => [path, [...files[index]]]));
    const save = (path: string) => {
      const [home, imports, kind, header, ...members] = parts.get(path)!;
      session.save(path, `${home} ${imports} ${kind} ${path.at(-1)} ${header} { ${members.join(' ')} }`);
    };
    paths.forEach(save);
    for (const [path, slot, values] of edits) {
      if (slot === slots.length) {
        session.save(path, undefined);
      } else {
        parts.get(path)![slot] = values[slot];
        save(path);
      }
      for (const [file, edges] of session.edges) {
        expect(JSON.stringify(edges)).toBe(JSON.stringify(session.resolvedAlone(file)));
        edgeCount += edges.edges.length;
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
  expect(edgeCount).toBeGreaterThan(1000);
});
