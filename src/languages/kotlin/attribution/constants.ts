import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { FieldSymbol } from '../../jvm/symbols/members';
import { Op, Role, type Code } from '../code';
import { contextOf } from './members';
import { meaningOf } from './names';

/** The field that a simple or qualified name means in the body of a class. */
export function findField(name: string, within: ClassSymbol): FieldSymbol | undefined {
  const [first = '', ...rest] = name.split('.');
  const code = rest.reduce<Code>((target, part) => [Op.Select, 0, target, part], [Op.Name, 0, first]);
  const { method } = meaningOf(code, contextOf(within, undefined, Role.Body)).property ?? {};
  const field = method?.declaration[6];
  return field ? method.owner.field(field) : undefined;
}
