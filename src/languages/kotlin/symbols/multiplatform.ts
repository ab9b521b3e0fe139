import { Flag } from '../../jvm/declarations';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { sharedFolders } from '../../jvm/symbols/symbol-table';
import { particularsOf, Trait } from '../declarations';

/*
 * An `expect` class is taken to be its `actual` for the JVM, so that common code and the platform's agree on types.
 * A call from common code still goes to the `expect` member, which every `actual` overrides.
 */

const JVM_SOURCE_SET = /(^|\/|[a-z])(jvm|android|desktop|concurrent|Jvm|Android)[^/]*\//;

/** Nearer is better, and then one for the JVM. */
function rank({ file: { path } }: ClassSymbol, from: string): number {
  return sharedFolders(path, from) * 2 + Number(JVM_SOURCE_SET.test(path) && !/non(Jvm|Android)/i.test(path));
}

export function actualClass(expected: ClassSymbol, from: string): ClassSymbol {
  const { file, simpleName } = expected;
  const actuals = file.table.namesakes(file.packageName, simpleName).filter(({ flags }) => flags & Trait.Actual);
  return actuals.sort((a, b) => rank(b, from) - rank(a, from))[0] ?? expected;
}

/** Of top-level members with one signature in several modules or source sets, the one that a file would reach. */
export function nearestOfEach(methods: MethodSymbol[], from: string): MethodSymbol[] {
  const nearness = ({ owner, flags }: MethodSymbol): number => rank(owner, from) + (flags & Trait.Expect ? 1.5 : 0);
  const signatureOf = ({ declaration: [, , parameters, , , typeParameters], flags }: MethodSymbol): string =>
    JSON.stringify([parameters, typeParameters, flags & Trait.Extension]);
  return methods.filter(
    (method) =>
      !methods.some((other) => nearness(other) > nearness(method) && signatureOf(other) === signatureOf(method)),
  );
}

/** The `expect` declaration that an `actual` one implements. */
export function expectedBy(method: MethodSymbol): MethodSymbol | undefined {
  if (!(method.flags & Trait.Actual)) return undefined;
  const { owner, name, arity, declaration } = method;
  const owners =
    owner.flags & Flag.Facade ? owner.file.table.facadesWith(owner.file.packageName, name) : expectedClasses(owner);
  const namesOf = (each: MethodSymbol): string =>
    (particularsOf(each.declaration)?.names ?? []).join().replaceAll('?', '');
  const matches = owners
    .flatMap((each) => each.declaredMethods(name))
    .filter(
      (other) =>
        (other.flags & (Trait.Expect | Trait.Bridge)) === Trait.Expect &&
        other.arity === arity &&
        namesOf(other) === namesOf(method),
    );
  return matches.find((other) => String(other.declaration[2]) === String(declaration[2])) ?? matches[0];
}

function expectedClasses({ outer, file, simpleName }: ClassSymbol): ClassSymbol[] {
  if (outer) return expectedClasses(outer).flatMap((each) => each.declaredClass(simpleName) ?? []);
  return file.table.namesakes(file.packageName, simpleName).filter(({ flags }) => flags & Trait.Expect);
}

/** What a call from `from` is recorded to, if it was resolved to a member of an `actual` class. */
export function declaredFor(method: MethodSymbol, from: string): MethodSymbol {
  const expected = expectedBy(method);
  const nearness = ({ owner }: MethodSymbol): number => sharedFolders(owner.file.path, from);
  return expected?.reference && nearness(expected) >= nearness(method) ? expected : method;
}
