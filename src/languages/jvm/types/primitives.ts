import type { SymbolTable } from '../symbols/symbol-table';
import { upperBounds } from './hierarchy';
import { BOOLEAN, CHAR, INT, NULL, PRIMITIVES, UNKNOWN, type PrimitiveType, type Type } from './type';

const PRIMITIVES_BY_BOX = new Map(
  [...PRIMITIVES.values()].filter(({ rank, name }) => rank > 0 || name === 'boolean').map((type) => [type.box, type]),
);

export function isPrimitive(type: Type): type is PrimitiveType {
  return type.kind === 'primitive' && type !== NULL;
}

export function boxed(type: Type, table: SymbolTable): Type {
  return isPrimitive(type) ? table.languageType(type.box) : type;
}

/** The primitive type that a value has or wraps. */
export function unboxed(type: Type): PrimitiveType | undefined {
  if (type.kind === 'primitive') return type === NULL ? undefined : type;
  const [bound] = upperBounds(type);
  if (bound?.kind !== 'class' || bound.symbol.file.packageName !== 'java.lang') return undefined;
  return PRIMITIVES_BY_BOX.get(bound.symbol.simpleName);
}

export function widens(from: PrimitiveType, to: PrimitiveType): boolean {
  return from === to || (from.rank > 0 && from.rank < to.rank && to !== CHAR);
}

/** The type of an arithmetic, bitwise or concatenating operation. */
export function promoted(operands: Type[], table: SymbolTable): Type {
  let result: Type = INT;
  for (const operand of operands) {
    const primitive = unboxed(operand);
    if (!primitive && operand.kind !== 'unknown') return table.languageType('String');
    if (!primitive) result = UNKNOWN;
    else if (primitive === BOOLEAN || (result.kind === 'primitive' && widens(result, primitive))) result = primitive;
  }
  return result;
}
