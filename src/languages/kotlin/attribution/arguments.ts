import type { MethodSymbol } from '../../jvm/symbols/members';
import { Passed } from '../code';
import { Trait } from '../declarations';
import { parameterNames } from '../symbols/overrides';

/** Which parameter each argument goes to. */
export interface Mapping {
  /** Indexes into the method's parameters, which start with its receiver. */
  slots: number[];
  /** The index of the `vararg` parameter, or -1. */
  vararg: number;
  /** How many parameters are left to their default values. */
  defaults: number;
}

/** Nothing if the arguments do not suit the method in number or in name. */
export function mapArguments(method: MethodSymbol, count: number, passed: string[] | undefined): Mapping | undefined {
  const offset = method.flags & Trait.Extension ? 1 : 0;
  const arity = method.arity - offset;
  if (arity === 0) return count === 0 ? { slots: [], vararg: -1, defaults: 0 } : undefined;
  const names = parameterNames(method);
  const vararg = names ? names.findIndex((name) => name.endsWith('*')) : method.isVarargs ? arity - 1 : -1;
  if (count > arity && vararg < 0) return undefined;
  const slots: number[] = [];
  for (let index = 0, next = 0; index < count; index++) {
    const how = passed?.[index];
    let slot = next;
    if (how === Passed.Trailing) slot = arity - 1;
    else if (how && how !== Passed.Spread && names) slot = names.findIndex((name) => name.replace(/[?*]$/, '') === how);
    else if (how === Passed.Spread && slot !== vararg) return undefined;
    if (slot < 0 || slot >= arity || (slot !== vararg && slots.includes(slot + offset))) return undefined;
    slots.push(slot + offset);
    next = slot === vararg ? slot : slot + 1;
  }
  let defaults = 0;
  for (let slot = 0; slot < arity; slot++) {
    if (slot === vararg || slots.includes(slot + offset)) continue;
    if (!names?.[slot]?.endsWith('?')) return undefined;
    defaults++;
  }
  return { slots, vararg: vararg < 0 ? -1 : vararg + offset, defaults };
}
