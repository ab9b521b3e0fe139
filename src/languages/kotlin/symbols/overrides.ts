import { CONSTRUCTOR, Flag } from '../../jvm/declarations';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { memberType } from '../../jvm/types/hierarchy';
import { boxed } from '../../jvm/types/primitives';
import { erasure } from '../../jvm/types/substitution';
import { isSameType, type Type } from '../../jvm/types/type';
import { particularsOf, Trait } from '../declarations';
import { expectedBy } from './multiplatform';

/** The members of all ancestors that a member overrides, from the nearest on. */
export function overriddenBy(method: MethodSymbol): MethodSymbol[] {
  const { owner, name, arity, flags } = method;
  if (!(flags & Trait.Override) || name === CONSTRUCTOR) return [];
  const erasedParameter = (member: MethodSymbol, index: number): Type =>
    erasure(boxed(memberType(member.parameters[index]!, member.owner, owner.thisType), owner.file.table));
  const isSame = (other: MethodSymbol): boolean =>
    other.parameters.every((_, index) => isSameType(erasedParameter(other, index), erasedParameter(method, index)));
  return owner.ancestry.get().all.flatMap((ancestor) =>
    ancestor
      .declaredMethods(name)
      .filter(
        (other) =>
          other.arity === arity && !(other.flags & (Flag.Private | Flag.Static | Trait.Bridge)) && isSame(other),
      )
      .slice(0, 1),
  );
}

/** The names of a function's parameters. Only its first declaration tells which have default values. */
export function parameterNames(method: MethodSymbol): string[] | undefined {
  const own = particularsOf(method.declaration)?.names;
  if (!own?.length || !(method.flags & (Trait.Override | Trait.Actual))) return own;
  const declarations = [method, ...overriddenBy(method)].flatMap((each) => [each, expectedBy(each) ?? []].flat());
  const inherited = declarations.map(({ declaration }) => particularsOf(declaration)?.names ?? []);
  return own.map((name, index) =>
    !/[?*]$/.test(name) && inherited.some((names) => names[index]?.endsWith('?')) ? `${name}?` : name,
  );
}
