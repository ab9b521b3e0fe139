import { NULL, type Type } from '../../jvm/types/type';
import { Op, type BranchesCode, type Code } from '../code';
import { freshVariable } from '../types/inference';
import { narrowed } from '../types/kinds';
import { assign } from './application';
import { callOperator } from './calls';
import { typeIn, type Casts, type Context, type Value } from './context';
import { attribute, typeOf } from './expressions';
import { subjectOf } from './names';

type Outcomes = [whenTrue: Casts | undefined, whenFalse: Casts | undefined];

export function isTest([op]: Code): boolean {
  return op === Op.Is || op === Op.Not || op === Op.And || op === Op.Or || op === Op.Equals;
}

/** Attributes a condition, and gives the smart casts that hold after it. */
export function attributeCondition(code: Code, context: Context): Outcomes {
  switch (code[0]) {
    case Op.Is: {
      const type = typeOf(code[2], context);
      return [withCast(code[2], type, typeIn(context, code[3]), context), context.casts];
    }
    case Op.Not: {
      if (!isTest(code[2])) {
        const type = typeOf(code[2], context);
        if (type.kind === 'class' && !type.symbol.isLanguageClass('Boolean'))
          callOperator(type, 'not', [], code[1], context);
        return [context.casts, context.casts];
      }
      const [whenTrue, whenFalse] = attributeCondition(code[2], context);
      return [whenFalse, whenTrue];
    }
    case Op.And:
    case Op.Or: {
      const [only, ...others] = code[2];
      if (only && others.length === 0) return attributeCondition(only, context);
      const before = context.casts;
      for (const part of code[2]) context.casts = attributeCondition(part, context)[code[0] === Op.And ? 0 : 1];
      const after = context.casts;
      context.casts = before;
      context.isDead = false;
      return code[0] === Op.And ? [after, before] : [before, after];
    }
    case Op.Equals: {
      const [left, right] = code[2].map((part) => typeOf(part, context)) as [Type, Type];
      if (left !== NULL && right !== NULL && context.place && left.kind !== 'unknown')
        callOperator(left, 'equals', [right], code[1], context);
      return [context.casts, context.casts];
    }
    default:
      typeOf(code, context);
      return [context.casts, context.casts];
  }
}

/** The casts in force, and that `code` is a `tested`. */
export function withCast(code: Code, type: Type, tested: Type, context: Context): Casts | undefined {
  const subject = subjectOf(code, context);
  return subject ? { subject, type: narrowed(type, tested), parent: context.casts } : context.casts;
}

/** An `if` or a `when`. If all but one of its ways jump, what is known in that one holds afterwards. */
export function attributeBranches([, , conditions, bodies]: BranchesCode, context: Context): Value {
  const result = freshVariable();
  const before = context.casts;
  const survivors: (Casts | undefined)[] = [];
  bodies.forEach((body, index) => {
    const condition = conditions[index];
    const [whenTrue, whenFalse] = condition ? attributeCondition(condition, context) : [context.casts, undefined];
    const branch = { ...context, casts: whenTrue, isDead: false };
    assign(attribute(body, branch), result, context);
    if (!branch.isDead) survivors.push(branch.casts);
    context.casts = whenFalse;
  });
  const hasElse = bodies.length > conditions.length;
  if (!hasElse) survivors.push(context.casts);
  context.casts = survivors.length === 1 ? survivors[0] : before;
  context.isDead = survivors.length === 0;
  return hasElse ? result : context.file.library.unitType;
}

/** `a ?: b`. After `x as? T ?: return`, `x` is a `T`. */
export function attributeElvis(parts: Code[], context: Context): Value {
  const result = freshVariable();
  const [first] = parts;
  const branch = { ...context };
  for (const part of parts) {
    branch.isDead = false;
    assign(attribute(part, part === first ? context : branch), result, context);
  }
  context.isDead = false;
  const cast = branch.isDead && first?.[0] === Op.As ? first : undefined;
  const subject = cast && subjectOf(cast[2], context);
  if (subject) context.casts = { subject, type: typeIn(context, cast[3]), parent: context.casts };
  return result;
}
