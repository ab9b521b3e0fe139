import { CONSTRUCTOR, Flag } from '../declarations';
import { ANY_METHOD } from '../dependencies';
import { memberType } from '../types/hierarchy';
import { erasure } from '../types/substitution';
import { isSameType, type Type } from '../types/type';
import type { ClassSymbol } from './class-symbol';
import type { MethodSymbol } from './members';

export function findMethods(symbol: ClassSymbol, name: string): MethodSymbol[] {
  if (symbol.flags & Flag.Facade) return facadeMethods(symbol, name);
  const methods = symbol.declaredMethods(name);
  if (name === CONSTRUCTOR) return methods;
  for (const parent of symbol.ancestry.get().parents) {
    for (const method of parent.methods(name)) {
      if (method.flags & Flag.Private || (method.isStatic && method.owner.isInterface)) continue;
      const index = methods.findIndex((other) => haveSameSignature(other, method, symbol));
      const rival = methods[index];
      if (!rival) methods.push(method);
      else if (rival.owner !== symbol && prevails(method, rival, symbol)) methods[index] = method;
    }
  }
  return methods;
}

/** Several files may share one facade. */
function facadeMethods(facade: ClassSymbol, name: string): MethodSymbol[] {
  const { file, simpleName } = facade;
  const methods = facade.declaredMethods(name);
  if (methods.length > 0) return methods;
  return file.table.namesakes(file.packageName, simpleName).flatMap((part) => part.declaredMethods(name));
}

/** Whether a class that inherits both methods is taken to have the first. */
function prevails(method: MethodSymbol, rival: MethodSymbol, heir: ClassSymbol): boolean {
  if (rival.owner.isObject) return heir.isInterface && !method.owner.isObject;
  if (!rival.owner.isInterface && !(rival.flags & Flag.Abstract)) return false;
  if (rival.owner.inheritsFrom(method.owner)) return false;
  if (method.owner.inheritsFrom(rival.owner)) return true;
  const [returned, rivalReturned] = [method, rival].map(({ returns, owner }) =>
    erasure(memberType(returns, owner, heir.thisType)),
  );
  if (returned?.kind === 'class' && rivalReturned?.kind === 'class' && returned.symbol !== rivalReturned.symbol) {
    return returned.symbol.inheritsFrom(rivalReturned.symbol);
  }
  // The language allows either of two abstract methods. javac takes the one that it meets last, as this mostly does.
  return (method.flags & rival.flags & Flag.Abstract) !== 0 && !isImplementedAbove(method, rival.owner, heir);
}

/** javac sets an interface's method aside if any superclass implements it, though a nearer one made it abstract again. */
function isImplementedAbove(method: MethodSymbol, owner: ClassSymbol, heir: ClassSymbol): boolean {
  return owner.ancestry
    .get()
    .all.filter((ancestor) => !ancestor.isInterface && !ancestor.isObject)
    .flatMap((ancestor) => ancestor.declaredMethods(method.name))
    .some((other) => !(other.flags & Flag.Abstract) && haveSameSignature(other, method, heir));
}

/** Compares two methods as members of `heir`, where `accept(T)` may have become `accept(String)`. */
export function haveSameSignature(method: MethodSymbol, other: MethodSymbol, heir: ClassSymbol): boolean {
  if (method === other) return true;
  if (method.arity !== other.arity || method.owner === other.owner) return false;
  if (method.arity === 0) return true;
  const erasedIn = (type: Type, { owner }: MethodSymbol): Type =>
    erasure(type, (variable) => memberType(variable, owner, heir.thisType));
  return method.parameters.every((type, index) => {
    const otherType = other.parameters[index] ?? type;
    return (
      isSameType(erasure(type), erasure(otherType)) || isSameType(erasedIn(type, method), erasedIn(otherType, other))
    );
  });
}

export function findFunctionalMethod(symbol: ClassSymbol): MethodSymbol | undefined {
  if (!symbol.isInterface) return undefined;
  const object = symbol.file.table.languageType('Object').symbol;
  const isAbstract = (method: MethodSymbol): boolean =>
    (method.flags & Flag.Abstract) !== 0 &&
    !object.methods(method.name).some((own) => own.flags & Flag.Public && haveSameSignature(own, method, symbol));
  const declared = [symbol, ...symbol.ancestry.get().all]
    .filter(({ isInterface }) => isInterface)
    .flatMap((owner) => owner.declaredMethods(ANY_METHOD));
  const names = new Set(declared.filter(({ flags }) => flags & Flag.Abstract).map(({ name }) => name));
  const remaining = [...names].flatMap((name) => symbol.methods(name).filter(isAbstract));
  return remaining.length === 1 ? remaining[0] : undefined;
}
