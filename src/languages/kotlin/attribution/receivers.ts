import { Flag } from '../../jvm/declarations';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { MethodSymbol } from '../../jvm/symbols/members';
import type { ClassType, Type } from '../../jvm/types/type';
import { Trait } from '../declarations';
import type { Level } from '../symbols/kotlin-file';
import { companionOf, membersIfAny } from '../symbols/members';
import { classesOf } from '../types/kinds';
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
    for (let symbol: ClassSymbol | undefined = link.symbol; symbol; symbol = symbol.ancestry.get().superclass) {
      const companion = companionOf(symbol);
      if (companion) scopes.push({ type: companion.thisType });
    }
  }
  return scopes;
}

export function localFunctions(name: string, { environment }: Context): MethodSymbol[] {
  const methods: MethodSymbol[] = [];
  for (let link = environment; link; link = link.parent)
    if (link.kind === 'function' && link.name === name) methods.push(link.method);
  return methods;
}

/** The levels that have an extension of one name: local ones, members of implicit receivers, and then the file's. */
export function extensionsInScope(name: string, scopes: ImplicitScope[], context: Context): Level[] {
  const levels: Level[] = [];
  const add = (methods: MethodSymbol[], holder?: ClassType, isImported = false): void => {
    if (methods.some(({ flags }) => flags & Trait.Extension)) levels.push({ methods, holder, isImported });
  };
  add(localFunctions(name, context));
  for (const { type } of scopes) {
    if (type) for (const site of classesOf(type, context.file)) add(membersIfAny(site.symbol, name), site);
  }
  for (const { methods, holder, isImported } of context.file.levelsOf(name)) add(methods, holder, isImported);
  return levels;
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
