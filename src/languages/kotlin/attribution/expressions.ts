import { findType } from '../../jvm/symbols/scope';
import { supertypeOf } from '../../jvm/types/hierarchy';
import { classType, INT, NULL, UNKNOWN, type Type } from '../../jvm/types/type';
import { Op, type Code } from '../code';
import { freshVariable, settled } from '../types/inference';
import { asKotlin, narrowed } from '../types/kinds';
import { assign, runPending } from './application';
import { attributeCall } from './calls';
import { attributeBranches, attributeCondition, attributeElvis, withCast } from './conditions';
import { castOf, isFunctional, typeIn, type Context, type Value } from './context';
import { attributeObject } from './members';
import { readMeaning, receiverNamed } from './names';
import { attributeDelegate, attributeOperation } from './operators';
import { attributeBlock, attributeStatement } from './statements';

/** Attributes an expression that stands alone, such as a receiver. */
export function typeOf(code: Code, context: Context): Type {
  const start = context.pending.length;
  let value = attribute(code, context);
  if (isFunctional(value)) assign(value, (value = freshVariable()), context);
  runPending(context, start);
  return asKotlin(settled(value), context.file);
}

/** Attributes an expression whose type is not needed, with what its place expects of it. */
export function check(code: Code, target: Type, context: Context): void {
  const start = context.pending.length;
  assign(attribute(code, context), target, context);
  runPending(context, start);
}

/** The value may hold inference variables, and lambdas in it may be left pending. */
export function attribute(code: Code, context: Context): Value {
  switch (code[0]) {
    case Op.Name:
    case Op.Select:
      return readMeaning(code, context).type;
    case Op.Call:
      return attributeCall(code, context);
    case Op.Typed:
      for (const part of code[3] ?? []) check(part, UNKNOWN, context);
      return code[2] === 'int' ? INT : typeIn(context, code[2]);
    case Op.Lambda:
      return { kind: 'lambda', code, context: { ...context } };
    case Op.Reference:
      return { kind: 'reference', code, context: { ...context } };
    case Op.This: {
      const receiver = receiverNamed(code[2], context);
      return castOf(receiver, context) ?? receiver?.type ?? UNKNOWN;
    }
    case Op.Super:
      return superOf(code[2], code[3] ? typeIn(context, code[3]) : undefined, context);
    case Op.Operation:
      return attributeOperation(code[2], code[3], code[1], context);
    case Op.Is:
    case Op.Not:
    case Op.And:
    case Op.Or:
    case Op.Equals:
      attributeCondition(code, context);
      return typeIn(context, 'boolean');
    case Op.As: {
      const [type, tested] = [typeOf(code[2], context), typeIn(context, code[3])];
      if (!code[4]) context.casts = withCast(code[2], type, tested, context);
      return tested.kind === 'class' && tested.arguments.length < tested.symbol.typeParameters.length
        ? narrowed(type, tested)
        : tested;
    }
    case Op.Expect:
      check(code[2], typeIn(context, code[3]), context);
      return UNKNOWN;
    case Op.Elvis:
      return attributeElvis(code[2], context);
    case Op.Branches:
      return attributeBranches(code, context);
    case Op.Block: {
      const { scope, environment } = context;
      const value = attributeBlock(code[2], context);
      Object.assign(context, { scope, environment });
      return value;
    }
    case Op.Try: {
      const result = freshVariable();
      for (const part of code[2]) assign(attribute(part, { ...context }), result, context);
      return result;
    }
    case Op.ClassLiteral: {
      const { symbol, type, path } = readMeaning(code[2], context);
      const reified = path && findType(path, context.scope, context.file);
      const kotlinClass = context.file.library.classIn('kotlin.reflect', 'KClass');
      return kotlinClass ? classType(kotlinClass, [symbol?.rawType ?? (reified || type)]) : UNKNOWN;
    }
    case Op.Delegated:
      return attributeDelegate(code[2], code[3], code[1], context);
    case Op.Object:
      return attributeObject(code[2], code[3], context);
    default:
      attributeStatement(code, context);
      return context.isDead ? NULL : context.file.library.unitType;
  }
}

/** All direct supertypes of the class around, unless one is written. */
function superOf(label: string, written: Type | undefined, { environment }: Context): Type {
  let link = environment;
  while (link && (link.kind !== 'statics' || (label && link.symbol.simpleName !== label))) link = link.parent;
  if (!link) return UNKNOWN;
  const { thisType, ancestry } = link.symbol;
  const parents = written?.kind === 'class' ? [written.symbol] : ancestry.get().parents;
  return { kind: 'intersection', parts: parents.map((parent) => supertypeOf(thisType, parent) ?? parent.rawType) };
}
