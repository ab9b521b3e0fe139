import { Op, type Code } from '../code';
import { upperBounds } from '../../jvm/types/hierarchy';
import { boxed, promoted, unboxed } from '../../jvm/types/primitives';
import { hasFreeVariable } from '../../jvm/types/substitution';
import { BOOLEAN, classType, current, INT, UNKNOWN, VOID, type PrimitiveType, type Type } from '../../jvm/types/type';
import { attributeCall } from './calls';
import { attributeCreation, attributeDelegation } from './constructors';
import { typeIn, type Context, type Deferred, type Value } from './context';
import { referenceValue } from './method-references';
import { meaningOf, read, recordAccess, superType, thisType } from './names';
import { attributeStatement, attributeSwitch, bindPattern } from './statements';
import { check, typeOf } from './targets';

/** Records the edges of an expression. Work that needs the expression's target is added to `pending`. */
export function attribute(code: Code, context: Context, pending: Deferred[]): Value {
  switch (code[0]) {
    case Op.Name:
    case Op.Select:
    case Op.Index:
      return read(meaningOf(code, context), context);
    case Op.Call:
      return attributeCall(code, context, pending);
    case Op.Typed:
      return writtenType(code[1], context);
    case Op.Test:
      for (const operand of code[1]) check(operand, UNKNOWN, context);
      return BOOLEAN;
    case Op.Arithmetic:
      return promoted(
        code[1].map((operand) => typeOf(operand, context)),
        context.file.table,
      );
    case Op.Assign: {
      const target = meaningOf(code[1], context);
      if (code[3]) recordAccess(target, 'reads', context);
      recordAccess(target, 'writes', context);
      check(code[2], target.type, context);
      return target.type;
    }
    case Op.This:
      return thisType(code[1], context);
    case Op.Super:
      return superType(code[1], context);
    case Op.New:
      return attributeCreation(code, context, pending);
    case Op.Delegate:
      attributeDelegation(code, context, pending);
      return VOID;
    case Op.Array:
      return attributeArray(code[1] ? typeIn(context, code[1]) : UNKNOWN, code[2], context);
    case Op.Cast: {
      const type = typeIn(context, code[1]);
      check(code[2], code[2][0] === Op.Call ? UNKNOWN : type, context);
      return type;
    }
    case Op.Conditional:
      check(code[1], BOOLEAN, context);
      return joined([attribute(code[2], context, pending), attribute(code[3], context, pending)], [code[2], code[3]]);
    case Op.Switch:
      return joined(attributeSwitch(code, context, pending), []);
    case Op.Lambda:
      return { kind: 'lambda', code, context: { ...context } };
    case Op.Reference:
      return referenceValue(code, context);
    case Op.Match:
      bindPattern(code[2], typeOf(code[1], context), context);
      return BOOLEAN;
    default:
      attributeStatement(code, context);
      return VOID;
  }
}

function writtenType(syntax: Parameters<typeof typeIn>[1], context: Context): Type {
  const { table } = context.file;
  if (syntax === 'java.lang.String') return table.languageType('String');
  if (typeof syntax === 'string' || syntax[0] !== 'java.lang.Class') return typeIn(context, syntax);
  return classType(table.languageType('Class').symbol, [boxed(typeIn(context, syntax[1] ?? ''), table)]);
}

/** An initializer without `new` takes its type from the declaration that it is in. */
function attributeArray(type: Type, elements: Code[], context: Context): Type {
  const [array] = upperBounds(type);
  for (const element of elements) initialize(array?.kind === 'array' ? array.element : UNKNOWN, element, context);
  return type;
}

export function initialize(type: Type, value: Code, context: Context): void {
  if (value[0] === Op.Array && !value[1]) attributeArray(type, value[2], context);
  else check(value, type, context);
}

/** Among numbers or booleans the type is settled at once. Other options meet the target one by one. */
function joined(options: Value[], codes: Code[]): Value {
  const primitives: PrimitiveType[] = [];
  for (const option of options) {
    if (option.kind === 'lambda' || option.kind === 'reference' || option.kind === 'choice') break;
    const primitive = hasFreeVariable(option) ? undefined : unboxed(current(option));
    if (primitive) primitives.push(primitive);
  }
  const [first] = options;
  if (!first) return VOID;
  if (primitives.length < options.length) return { kind: 'choice', options };
  if (options.every((option) => option === first)) return first;
  // An `int` literal gives way to a narrower type beside it.
  const deciding = primitives.filter((type, index) => type !== INT || codes[index]?.[0] !== Op.Typed);
  const widest = primitives.reduce((a, b) => (b.rank > a.rank ? b : a));
  if (primitives.some(({ rank }) => rank === 0) && primitives.some((type) => type !== widest))
    return { kind: 'choice', options };
  return deciding.length === 1 && widest === INT ? (deciding[0] ?? INT) : widest;
}
