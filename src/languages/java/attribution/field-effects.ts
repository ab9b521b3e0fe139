import { Op, type Code } from '../code';
import { effectOnContainer } from '../../jvm/containers';
import type { MethodSymbol } from '../../jvm/symbols/members';
import type { Context } from './context';
import { meaningOf, recordAccess, type Meaning } from './names';

export function recordReceiverAccess(code: Code, receiver: Meaning, name: string, context: Context): void {
  const holder = receiver.field ? receiver : holderOfElement(code, context);
  if (!holder?.field?.reference) return;
  const effect = effectOnContainer(receiver.type, name);
  if (effect !== 'reads') recordAccess(holder, 'writes', context);
  if (effect !== 'writes') recordAccess(holder, 'reads', context);
}

/** What `groups` means in `groups.get(key)`, since a change to that element is a change to `groups`. */
function holderOfElement(code: Code, context: Context): Meaning | undefined {
  const holder = code[0] === Op.Call && code[2] === 'get' ? code[1] : null;
  const isVariable = holder?.[0] === Op.Name || (holder?.[0] === Op.Select && holder[1][0] === Op.This);
  return holder && isVariable ? meaningOf(holder, context) : undefined;
}

/** A record's accessor or one of Lombok's has no source, so its caller is the one that reads or writes the field. */
export function recordImplicitAccess(
  { declaration, owner, arity }: MethodSymbol,
  line: number,
  context: Context,
): void {
  const name = declaration[6];
  const field = name ? (owner.field(name) ?? owner.outer?.field(name)) : undefined;
  if (field?.reference) context.place?.access(field.reference, arity === 0 ? 'reads' : 'writes', line);
}
