import { type ClassCode, type Code } from '../code';
import { Flag } from '../../jvm/declarations';
import { canOverride, recordSupertypes } from '../../jvm/inheritance';
import type { Recorder } from '../../jvm/recorder';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { haveSameSignature } from '../../jvm/symbols/inherited-methods';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { withVariable } from '../../jvm/symbols/scope';
import { UNKNOWN, type Type } from '../../jvm/types/type';
import type { Context } from './context';
import { attributeBlock } from './statements';
import { check } from './targets';

/** Records all that leaves a class and its member classes. */
export function attributeClass(
  symbol: ClassSymbol,
  [methods, initializers, classes]: ClassCode,
  recorder: Recorder,
): void {
  recordSupertypes(symbol, recorder);
  for (const [key, body] of initializers) attributeBlock(body, contextOf(symbol, key, UNKNOWN, recorder));
  for (const [index, line, names, body] of methods) {
    const method = symbol.methodAt(index);
    if (!method?.reference) continue;
    const context = contextOf(symbol, method.reference.key, method.returns, recorder);
    for (const { reference } of overriddenBy(method)) if (reference) context.place?.overrides(reference, line);
    context.scope = method.parameters.reduce(
      (scope, type, at) => withVariable(scope, names[at] ?? '', type),
      method.scope,
    );
    attributeBlock(body, context);
  }
  classes.forEach((code, index) => {
    const member = symbol.classes[index];
    if (member) attributeClass(member, code, recorder);
  });
}

function contextOf(owner: ClassSymbol, key: string, returns: Type, recorder: Recorder): Context {
  const onReturn = (value: Code, context: Context): void => check(value, returns, context);
  const place = key ? recorder.place(key) : undefined;
  return { file: owner.file, owner, scope: owner.scope, recorder, place, onReturn, onYield: onReturn };
}

/** The methods of all ancestors, not only the nearest, so that one hop leads to every implementation. */
function overriddenBy(method: MethodSymbol): MethodSymbol[] {
  if (!canOverride(method)) return [];
  const { owner, name } = method;
  const found: MethodSymbol[] = [];
  for (const ancestor of owner.ancestry.get().all) {
    if (!ancestor.reference) continue;
    for (const other of ancestor.declaredMethods(name)) {
      const isVisible =
        other.flags & Flag.Public ||
        (other.flags & Flag.Protected ? !owner.isInterface : ancestor.file.packageName === owner.file.packageName);
      if (isVisible && canOverride(other) && haveSameSignature(method, other, owner)) found.push(other);
    }
  }
  return found;
}
