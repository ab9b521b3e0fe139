import { CONSTRUCTOR, Flag } from './declarations';
import { ANY_METHOD } from './dependencies';
import type { Recorder } from './recorder';
import type { ClassSymbol } from './symbols/class-symbol';
import { haveSameSignature } from './symbols/inherited-methods';
import type { MethodSymbol } from './symbols/members';

export function canOverride({ name, flags }: MethodSymbol): boolean {
  return name !== CONSTRUCTOR && !(flags & (Flag.Static | Flag.Private));
}

export function recordSupertypes(symbol: ClassSymbol, recorder: Recorder): void {
  const { parents, superclass, all } = symbol.ancestry.get();
  for (const { reference, isObject } of parents) {
    if (reference && symbol.reference && !isObject)
      recorder.supertypes.push({ from: symbol.reference.key, to: reference });
  }
  if (!superclass?.reference || superclass.isObject) return;
  // A method of the superclass may implement an interface that only this class takes on.
  for (const added of all.filter((ancestor) => ancestor.reference && !superclass.inheritsFrom(ancestor))) {
    for (const required of added.declaredMethods(ANY_METHOD).filter(canOverride)) {
      const actual = symbol.methods(required.name).find((method) => haveSameSignature(method, required, symbol));
      if (!actual?.reference || !required.reference || actual.owner === symbol || actual.owner.isInterface) continue;
      if (!actual.owner.isObject) recorder.inheritedOverrides.push({ from: actual.reference, to: required.reference });
    }
  }
}
