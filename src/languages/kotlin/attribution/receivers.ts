import { Flag } from '../../jvm/declarations';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { MethodSymbol } from '../../jvm/symbols/members';
import type { Type } from '../../jvm/types/type';
import { Trait } from '../declarations';
import { companionOf } from '../symbols/members';
import { castOf, type Context, type Environment } from './context';

/** An implicit receiver, or a class whose static members are in scope. */
export type ImplicitScope = { type: Type; statics?: undefined } | { type?: undefined; statics: ClassSymbol };

/** What local classes and functions see of the code around them. */
const closures = new WeakMap<ClassSymbol, Environment | undefined>();

export function closeOver(symbol: ClassSymbol, environment: Environment | undefined): void {
  closures.set(symbol, environment);
}

/** What the members of a class see. Without an instance, they see only what is static. */
export function environmentOf(symbol: ClassSymbol, hasInstance: boolean): Environment | undefined {
  const { outer, flags, simpleName, reference } = symbol;
  const around = outer ? environmentOf(outer, !(flags & Flag.Static)) : closures.get(symbol);
  if (flags & Flag.Facade || !reference) return around;
  const statics: Environment = { kind: 'statics', name: '', symbol, parent: around };
  const isObject = (flags & (Trait.Object | Trait.Companion)) === Trait.Object;
  return hasInstance || isObject
    ? { kind: 'receiver', name: simpleName, type: symbol.thisType, parent: statics }
    : statics;
}

/** Innermost first. */
export function implicitScopes(context: Context): ImplicitScope[] {
  const scopes: ImplicitScope[] = [];
  for (let link = context.environment; link; link = link.parent) {
    if (link.kind === 'receiver') scopes.push({ type: castOf(link, context) ?? link.type });
    if (link.kind !== 'statics') continue;
    scopes.push({ statics: link.symbol });
    for (const symbol of [link.symbol, ...link.symbol.ancestry.get().all]) {
      const companion = symbol === link.symbol || !symbol.isInterface ? companionOf(symbol) : undefined;
      if (companion) scopes.push({ type: companion.thisType });
    }
  }
  return scopes;
}

export function isVisible({ flags, owner }: MethodSymbol, context: Context): boolean {
  if (flags & Flag.Public) return true;
  if (flags & Flag.Private)
    return owner.flags & Flag.Facade
      ? owner.file === context.file
      : isWithin(
          context,
          (around) => around === owner || (around === owner.outer && (owner.flags & Trait.Companion) !== 0),
        );
  const isKotlin = owner.file.constructor === context.file.constructor;
  if (isKotlin ? !(flags & Flag.Protected) : owner.file.packageName === context.file.packageName) return true;
  return (
    (flags & Flag.Protected) !== 0 &&
    isWithin(context, (around) => around.inheritsFrom(owner.flags & Trait.Companion ? (owner.outer ?? owner) : owner))
  );
}

function isWithin({ environment }: Context, test: (around: ClassSymbol) => boolean): boolean {
  for (let link = environment; link; link = link.parent) if (link.kind === 'statics' && test(link.symbol)) return true;
  return false;
}
