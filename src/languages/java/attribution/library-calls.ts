import type { SymbolTable } from '../../jvm/symbols/symbol-table';
import { memberOfLibrary, unknownFrom, upperBounds } from '../../jvm/types/hierarchy';
import type { Type, UnknownType } from '../../jvm/types/type';
import type { Context, Deferred, Value } from './context';
import { candidatesOn, chooseOverload, type Choice } from './overloads';
import { assign } from './targets';

/** A name that these have is too likely to be a method of a library's own container. */
const CONTAINERS = [
  ['java.util', 'List'],
  ['java.util', 'Map'],
  ['java.util', 'Iterator'],
  ['java.util', 'Optional'],
  ['java.util.stream', 'Stream'],
] as const;

/** By custom these return their first argument: `checkNotNull(order).ship()`, `verify(mailer).send()`. */
const RETURNS_ITS_ARGUMENT = /^((check|verify|assert|require|ensure|cast)No[nt]Null|notNull|firstNonNull|spy|verify)$/;

export function callLibrary(
  receiver: Type,
  name: string,
  values: Value[],
  context: Context,
  pending: Deferred[],
): Type {
  const result = passToLibrary(receiver, values, context, pending);
  const [first] = values;
  const returnsFirst = first?.kind === 'class' && first.symbol.reference && RETURNS_ITS_ARGUMENT.test(name);
  return memberOfLibrary(returnsFirst ? { kind: 'unknown', hints: [first] } : result, receiver, name);
}

/**
 * Hands arguments to a method that we cannot see. What comes back, and what its lambdas are given, may be one of the
 * type arguments that went in: `repository.findAll(Order.class)`, `observable.map(order -> …)`.
 */
export function passToLibrary(receiver: Type, values: Value[], context: Context, pending: Deferred[]): UnknownType {
  const types = values.filter((value) => value.kind === 'class');
  const result = unknownFrom([receiver, ...inheritedFromLibraries(receiver), ...types]);
  for (const value of values) assign(value, result, context, pending);
  return result;
}

export function inheritedFromLibraries(receiver: Type): Type[] {
  if (receiver.kind !== 'class') return [];
  return [...receiver.symbol.supertypes.get().values()].filter(({ symbol }) => symbol.isOpaque);
}

/** Guesses the target of a call on a value from a library, if just one of the classes that it may be has the method. */
export function guessOnUnknown(receiver: Type, name: string, values: Value[], context: Context): Choice | undefined {
  const [type] = upperBounds(receiver);
  if (type?.kind !== 'unknown' || type.hints.length === 0 || isContainerMethod(name, context.file.table))
    return undefined;
  const choices = type.hints.flatMap((hint) => chooseOverload(candidatesOn([hint], name), values, context) ?? []);
  const [first] = choices;
  return first && choices.every(({ method }) => method === first.method)
    ? { ...first, certainty: 'guessed' }
    : undefined;
}

function isContainerMethod(name: string, table: SymbolTable): boolean {
  return CONTAINERS.some(
    ([packageName, container]) => table.topLevelClass(packageName, container, '')?.methods(name).length,
  );
}
