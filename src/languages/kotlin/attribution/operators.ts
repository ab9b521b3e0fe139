import { promoted, unboxed } from '../../jvm/types/primitives';
import { BOOLEAN, CHAR, INT, NULL, UNKNOWN, type Type } from '../../jvm/types/type';
import { Op, type AssignCode, type Code } from '../code';
import { settled } from '../types/inference';
import { asKotlin, narrowed } from '../types/kinds';
import { assign, runPending } from './application';
import { callOperator, complete } from './calls';
import { isFunctional, lookUp, type Context, type Value } from './context';
import { recordProperty, recordReceiver } from './effects';
import { attribute, typeOf } from './expressions';
import { meaningOf } from './names';
import { Search } from './search';

export function attributeOperation(
  [first, ...others]: Code[],
  operators: string[],
  line: number,
  context: Context,
): Type {
  let left = first?.[0] === Op.Typed && first[2] === 'int' ? INT : typeOf(first!, context);
  others.forEach((code, index) => {
    left = operate(settled(left), operators[index]!, operand(code, context), Math.max(line, code[1]), context);
  });
  return left;
}

function operand(code: Code, context: Context): Value {
  const value = attribute(code, context);
  return isFunctional(value) ? value : settled(value, false);
}

/** Arithmetic and concatenation are too common to be searched for. */
function operate(left: Type, name: string, right: Value, line: number, context: Context): Type {
  const { file } = context;
  const isNumber = (value: Value): boolean =>
    !isFunctional(value) && ![undefined, BOOLEAN, CHAR].includes(unboxed(value));
  if (isNumber(left) && isNumber(right))
    return left === INT && right === INT ? INT : asKotlin(promoted([left, right as Type], file.table), file);
  if (name === 'plus' && left.kind === 'class' && left.symbol.isLanguageClass('String') && !isFunctional(right))
    return left;
  const result = callOperator(asKotlin(left, file), name, [right], line, context);
  // Which of the numbers' overloads it is, only the library could tell.
  return isNumber(left) && right.kind === 'unknown' ? UNKNOWN : result;
}

export function attributeAssignment([, line, target, value, operator]: AssignCode, context: Context): void {
  const start = context.pending.length;
  if (target[0] === Op.Call && target[2] && target[3] === 'get') {
    const holder = meaningOf(target[2], context);
    recordReceiver(holder, operator ? 'compute' : 'set', line, context);
    const indexes = target[4].map((index) => operand(index, context));
    const old = operator && settled(callOperator(holder.type, 'get', indexes, line, context));
    const stored = old ? combined(old, operator, value, line, context) : value && operand(value, context);
    if (stored) callOperator(holder.type, 'set', [...indexes, stored], line, context);
  } else {
    const variable = target[0] === Op.Name ? lookUp(context, 'variable', target[2]) : undefined;
    const meaning = meaningOf(target, context);
    if (operator) recordProperty(meaning, 'reads', line, context);
    const stored = operator ? combined(meaning.type, operator, value, line, context) : value && operand(value, context);
    if (stored) recordProperty(meaning, 'writes', line, context);
    else recordReceiver(meaning, 'plusAssign', line, context);
    if (stored) assign(stored, variable?.type ?? meaning.type, context);
    runPending(context, start);
    if (variable && stored && !isFunctional(stored) && !operator) {
      const type = stored.kind === 'primitive' ? NULL : settled(stored);
      context.casts = { subject: variable, type: narrowed(variable.type, type), parent: context.casts };
    }
  }
  runPending(context, start);
}

/** What `+=` or `++` stores, or nothing if it changes the old value in place. */
function combined(old: Type, operator: string, code: Code | null, line: number, context: Context): Value | undefined {
  if (!code) return unboxed(old) ? old : callOperator(old, operator, [], line, context);
  const call = { values: [operand(code, context)] };
  const inPlace = unboxed(old)
    ? undefined
    : new Search(context.file.library.functionName(`${operator}Assign`), call, context).findOn(old);
  if (!inPlace) return operate(old, operator, call.values[0]!, line, context);
  complete(inPlace, call, line, context);
  return undefined;
}

/** Calls the operators of a property's delegate, and gives the type of the property. */
export function attributeDelegate(code: Code, isMutable: boolean, line: number, context: Context): Type {
  const call = { values: [NULL, NULL] };
  const provider = typeOf(code, context);
  const providing =
    provider.kind === 'unknown'
      ? undefined
      : new Search(context.file.library.functionName('provideDelegate'), call, context).findOn(provider);
  const delegate = providing ? settled(complete(providing, call, line, context)) : provider;
  if (delegate.kind === 'unknown') return delegate;
  if (isMutable) callOperator(delegate, 'setValue', [NULL, NULL, NULL], line, context);
  return callOperator(delegate, 'getValue', call.values, line, context);
}
