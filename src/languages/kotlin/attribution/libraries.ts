import { memberOfLibrary, unknownFrom } from '../../jvm/types/hierarchy';
import { classType, UNKNOWN, type ClassType, type Type, type UnknownType } from '../../jvm/types/type';
import { freshVariable, settled } from '../types/inference';
import { runFunctional, runLambda } from './lambdas';
import { runPending } from './application';
import { isFunctional, type Context } from './context';
import type { Arguments } from './overloads';

/** By custom these return their first argument: `verify(mailer).send()`. */
const RETURNS_ITS_ARGUMENT = /^(assertNotNull|spyk?|verify)$/;

/**
 * What comes out of a member that we cannot see. It may be one of the project's classes that went in: a type argument
 * of the receiver or of an argument, or one of `named`.
 */
export function fromLibrary(receiver: Type, name: string, values: Type[], named: Type[] = []): UnknownType {
  const inherited =
    receiver.kind === 'class'
      ? [...receiver.symbol.supertypes.get().values()].filter(({ symbol }) => symbol.isOpaque)
      : [];
  const { hints } = unknownFrom([receiver, ...inherited, ...values, ...named]);
  const direct = named.filter(
    (type): type is ClassType => type.kind === 'class' && type.symbol.reference !== undefined,
  );
  return memberOfLibrary({ kind: 'unknown', hints: direct.length > 0 ? direct : hints }, receiver, name);
}

/** Hands arguments to a function that we cannot see. What its lambdas return may be what it does: `remember { Cart() }`. */
export function callLibrary(
  receiver: Type,
  name: string,
  { values = [], typeArguments = [] }: Arguments,
  context: Context,
): Type {
  const types = values.flatMap((value) => (isFunctional(value) ? [] : [settled(value)]));
  // A function of one value often wraps it: `mutableStateOf(cart)`.
  const wrapped = receiver === UNKNOWN && values.length === 1 ? types : [];
  const input = fromLibrary(receiver, name, types, [...typeArguments, ...wrapped]);
  const results: Type[] = [];
  for (const value of values.filter(isFunctional)) {
    const returns = freshVariable();
    const start = context.pending.length;
    if (value.kind === 'reference') runFunctional(value, UNKNOWN);
    else {
      const parameters = (value.code[2] ?? ['it']).map((): Type => ({ kind: 'unknown', hints: input.hints }));
      runLambda(value.code, { receiver: undefined, parameters, returns }, returns, value.context);
    }
    runPending(context, start);
    results.push(settled(returns));
  }
  if (RETURNS_ITS_ARGUMENT.test(name)) results.push(...types.slice(0, 1));
  return typeArguments.length > 0 || results.length === 0 ? input : fromLibrary(receiver, name, types, results);
}

/** A library's class, or the function that is named after it. */
export function createLibraryObject({ symbol }: ClassType, call: Arguments, context: Context): Type {
  const values = call.values?.filter((value) => context.recorder || !isFunctional(value));
  const result = callLibrary(UNKNOWN, symbol.simpleName, { ...call, values }, context);
  return classType(symbol, call.typeArguments ?? (result.kind === 'unknown' ? result.hints : []));
}
