import { Flag, headOf } from '../../jvm/declarations';
import { findDeclaredType } from '../../jvm/symbols/scope';
import { Fit } from '../../jvm/types/compatibility';
import { upperBounds } from '../../jvm/types/hierarchy';
import { classType, NULL, UNKNOWN, type ClassType, type Type } from '../../jvm/types/type';
import { Op, type CallCode, type CallExtras, type Code, type DelegateCode } from '../code';
import { freshVariable, settled } from '../types/inference';
import { shapeOf } from '../types/kinds';
import { apply, assign } from './application';
import { attributeCondition, isTest } from './conditions';
import { isFunctional, lookUp, typeIn, type Context, type Value } from './context';
import { recordCall, recordProperty, recordReceiver } from './effects';
import { attribute } from './expressions';
import { callLibrary, createLibraryObject } from './libraries';
import { meaningOf, memberMeaning, subjectOf, type Meaning } from './names';
import { noteCall } from './noted-calls';
import type { Arguments, Choice } from './overloads';
import { Search } from './search';

/** These return only if their first argument holds. */
const ASSERTS = /^(require|check|assertTrue)$/;

export function attributeCall(code: CallCode, context: Context): Type {
  const [, line, target, name, argumentCodes, extras] = code;
  const receiver = target ? meaningOf(target, context) : undefined;
  if (receiver) recordReceiver(receiver, name, target![1], context);
  const outerNote = context.enclosingNote;
  const finishNote = extras?.noted && noteCall(code, receiver, context);
  const [first] = argumentCodes;
  const outcomes =
    !target && first && isTest(first) && ASSERTS.test(name) ? attributeCondition(first, context) : undefined;
  const call = attributeArguments(argumentCodes, extras, context, outcomes ? 1 : 0);
  context.enclosingNote = outerNote;
  finishNote?.(call.values ?? []);
  const result = receiver ? callOn(receiver, name, call, line, context) : callUnqualified(name, call, line, context);
  const subject = name === 'assertIs' && first ? subjectOf(first, context) : undefined;
  if (subject && call.typeArguments?.[0])
    context.casts = { subject, type: call.typeArguments[0], parent: context.casts };
  else if (outcomes) context.casts = outcomes[0];
  if (result === NULL) context.isDead = true;
  return result;
}

/** The first `done` of them are conditions that have been attributed. */
function attributeArguments(codes: Code[], extras: CallExtras | undefined, context: Context, done = 0): Arguments {
  const values = codes.map((code, index): Value => {
    const value = index < done ? typeIn(context, 'boolean') : attribute(code, context);
    return isFunctional(value) ? value : settled(value, false);
  });
  const typeArguments = extras?.typeArguments?.map((syntax) =>
    syntax === '_' ? freshVariable() : typeIn(context, syntax),
  );
  return { values, passed: extras?.passed, typeArguments };
}

export function complete(choice: Choice, call: Arguments, line: number, context: Context): Type {
  recordCall(choice, line, context);
  const result = apply(choice, call, context);
  if (choice.receiverFit === Fit.Yes || choice.method.reference || result.kind !== 'class') return result;
  // A `filter` on a library's value may as well be that of a string.
  const [element] = result.arguments;
  return element?.kind === 'unknown' && result.arguments.length === 1 ? element : result;
}

/** A call of an operator, or any other on a value. */
export function callOperator(receiver: Type, name: string, values: Value[], line: number, context: Context): Type {
  const call = { values };
  const search = new Search(context.file.library.functionName(name), call, context);
  const choice = search.findOn(receiver) ?? search.guess(receiver);
  return choice ? complete(choice, call, line, context) : callLibrary(receiver, name, call, context);
}

function callOn(receiver: Meaning, name: string, call: Arguments, line: number, context: Context): Type {
  const { type, symbol, path } = receiver;
  const search = new Search(context.file.library.functionName(name), call, context);
  const choice =
    (symbol && search.findStatic(symbol)) ?? (path ? search.findInPackage(path) : undefined) ?? search.findOn(type);
  if (choice) return complete(choice, call, line, context);
  // `value.block()`, where `block` is a variable of a function type with a receiver.
  const block = lookUp(context, 'variable', name)?.type;
  const shape = block && shapeOf(block);
  if (block && shape?.receiver) return callOperator(block, 'invoke', [type, ...(call.values ?? [])], line, context);
  const member = type.kind === 'unknown' && !symbol && !path ? undefined : memberMeaning(receiver, name, context);
  const invoked = member && invoke(member, call, line, context);
  if (invoked) return invoked;
  const guess = search.guess(type);
  // A call on a library's class is of a static method, unless an import says otherwise.
  if (guess && !(symbol?.isOpaque && guess.isGuessed)) return complete(guess, call, line, context);
  if (member) recordProperty(member, 'reads', line, context);
  return callLibrary(type, name, call, context);
}

function callUnqualified(name: string, call: Arguments, line: number, context: Context): Type {
  const variable = lookUp(context, 'variable', name);
  const invokedVariable = variable && invoke(meaningOf([Op.Name, line, name], context), call, line, context);
  if (invokedVariable) return invokedVariable;
  const search = new Search(context.file.library.functionName(name), call, context);
  const choice = search.findUnqualified();
  if (choice) return complete(choice, withAliasArguments(name, call, context), line, context);
  const meaning = meaningOf([Op.Name, line, name], context);
  const invoked = variable ? undefined : invoke(meaning, call, line, context);
  if (invoked) return invoked;
  const guess = variable || meaning.property ? undefined : search.guess();
  if (guess) return complete(guess, call, line, context);
  recordProperty(meaning, 'reads', line, context);
  if (meaning.symbol?.isOpaque) return createLibraryObject(meaning.symbol.rawType, call, context);
  const isClass = !variable && !meaning.property && /^\p{Lu}/u.test(name);
  if (isClass)
    return createLibraryObject(meaning.symbol?.rawType ?? context.file.table.opaque(name).rawType, call, context);
  return callLibrary(UNKNOWN, name, call, context);
}

/** The constructor of an alias takes the type arguments that the alias gives. */
function withAliasArguments(name: string, call: Arguments, context: Context): Arguments {
  const alias =
    /^\p{Lu}/u.test(name) && !call.typeArguments ? findDeclaredType(name, context.scope, context.file) : undefined;
  if (alias?.kind !== 'class' || !(alias.symbol.flags & Flag.Alias) || alias.symbol.typeParameters.length > 0)
    return call;
  const target = alias.symbol.aliased;
  return target.kind === 'class' ? { ...call, typeArguments: [...target.arguments] } : call;
}

/** Calls `invoke` on a variable, a property or an object, or makes a lambda into an interface: `Runnable { }`. */
function invoke(callee: Meaning, call: Arguments, line: number, context: Context): Type | undefined {
  const { type, symbol } = callee;
  const [only, ...others] = call.values ?? [];
  if (
    symbol?.isInterface &&
    only &&
    others.length === 0 &&
    symbol.functionalMethod.get() &&
    (isFunctional(only) || shapeOf(only))
  ) {
    const made = classType(symbol, call.typeArguments ?? symbol.typeParameters.map(freshVariable));
    assign(only, made, context);
    return settled(made, false);
  }
  if (upperBounds(type)[0]?.kind === 'unknown') return undefined;
  const choice = new Search(context.file.library.functionName('invoke'), call, context).findOn(type);
  if (!choice) return undefined;
  recordProperty(callee, 'reads', line, context);
  return complete(choice, call, line, context);
}

/** A constructor's call of another of its class, or of one of its superclass. */
export function attributeDelegation(
  [, line, written, codes, extras]: DelegateCode,
  own: ClassType | undefined,
  context: Context,
): void {
  const call = attributeArguments(codes, extras, context);
  const superclass = own?.symbol.ancestry.get().superclass;
  const target =
    written === ''
      ? own
      : written === 'super'
        ? superclass && own?.symbol.supertypes.get().get(superclass)
        : typeIn(context, written);
  if (target?.kind !== 'class') return void callLibrary(UNKNOWN, headOf(written), call, context);
  if (target.arguments.length > 0) call.typeArguments = [...target.arguments];
  const search = new Search(context.file.library.functionName(''), call, {
    ...context,
    environment: { kind: 'statics', name: '', symbol: target.symbol, parent: undefined },
  });
  const choice = search.findConstructor(target.symbol) ?? search.guess(UNKNOWN);
  if (choice) complete(choice, call, line, context);
  else callLibrary(target, target.symbol.simpleName, call, context);
}
