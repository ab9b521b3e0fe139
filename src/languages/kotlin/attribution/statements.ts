import { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { upperBounds } from '../../jvm/types/hierarchy';
import { UNKNOWN, type Type } from '../../jvm/types/type';
import { Op, type Code, type LocalClass, type Pattern } from '../code';
import { settled } from '../types/inference';
import { asKotlin } from '../types/kinds';
import { attributeDelegation, callOperator } from './calls';
import { declare, lookUp, typeIn, type Context, type Value } from './context';
import { attribute, check, typeOf } from './expressions';
import { attributeClass } from './members';
import { attributeAssignment } from './operators';
import { closeOver } from './receivers';

/** Gives the value of the last statement. What the statements declare stays in the context. */
export function attributeBlock(statements: Code[], context: Context): Value {
  for (let index = 0; index < statements.length - 1; index++) {
    check(statements[index]!, UNKNOWN, context);
    context.isDead = false;
  }
  const last = statements.at(-1);
  return last ? attribute(last, context) : context.file.library.unitType;
}

/** Attributes what gives no value. */
export function attributeStatement(code: Code, context: Context): void {
  switch (code[0]) {
    case Op.Local: {
      const [, line, pattern, value] = code;
      const written = pattern[1] ? typeIn(context, pattern[1]) : undefined;
      if (written && value) check(value, written, context);
      return bind(pattern, written ?? (value ? typeOf(value, context) : UNKNOWN), line, context);
    }
    case Op.Assign:
      return attributeAssignment(code, context);
    case Op.Return:
      if (code[2]) check(code[2], lookUp(context, 'result', code[3])?.type ?? UNKNOWN, context);
      context.isDead = true;
      return;
    case Op.Jump:
      if (code[2]) check(code[2], UNKNOWN, context);
      context.isDead = true;
      return;
    case Op.For: {
      const [, line, pattern, values, body] = code;
      const inner = { ...context };
      bind(pattern, elementOf(typeOf(values, context), line, context), line, inner);
      return check(body, UNKNOWN, inner);
    }
    case Op.Delegate: {
      let link = context.environment;
      while (link && link.kind !== 'statics') link = link.parent;
      return attributeDelegation(code, link?.symbol.thisType, context);
    }
    case Op.Class:
    case Op.Function:
      return declareLocal(code[2], context);
    default:
  }
}

/** Declares a variable, or those that a value is taken apart into. */
export function bind([name, written, parts]: Pattern, inferred: Type, line: number, context: Context): void {
  const type = written ? typeIn(context, written) : asKotlin(inferred, context.file);
  if (!parts) return declare(context, 'variable', name, type);
  parts.forEach((part, index) => {
    if (part[0] !== '_')
      bind(part, settled(callOperator(type, `component${index + 1}`, [], line, context)), line, context);
  });
}

function elementOf(values: Type, line: number, context: Context): Type {
  const [bound] = upperBounds(values);
  if (bound?.kind === 'array') return bound.element;
  const iterator = settled(callOperator(values, 'iterator', [], line, context));
  callOperator(iterator, 'hasNext', [], line, context);
  return settled(callOperator(iterator, 'next', [], line, context));
}

function declareLocal({ declaration, code }: LocalClass, context: Context): void {
  const symbol = new ClassSymbol(declaration, context.file, context.scope);
  const method = declaration.simpleName ? undefined : symbol.methodAt(0);
  if (method) context.environment = { kind: 'function', name: method.name, method, parent: context.environment };
  else context.scope = { kind: 'type', name: declaration.simpleName, meaning: symbol.rawType, parent: context.scope };
  closeOver(symbol, context.environment);
  if (code && context.recorder) attributeClass(symbol, code, context.recorder, context.casts);
}
