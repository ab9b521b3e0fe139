import type { ClassSymbol } from '../symbols/class-symbol';
import { argumentsOf, asSeenFrom, erasure, substitute } from './substitution';
import { classType, current, isRaw, isSameType, NULL, UNKNOWN, wildcard } from './type';
import type { ClassType, Type, TypeVariable, UnknownType, Wildcard } from './type';

/** `ArrayList<String>` as a `Collection` is `Collection<String>`. */
export function asSuper(type: ClassType, ancestor: ClassSymbol): ClassType | undefined {
  if (type.symbol === ancestor) return type;
  const supertype = type.symbol.supertypes.get().get(ancestor);
  return supertype && asSeenFrom(supertype, type);
}

/** A type in the declaration of a member of `owner`, when the member is used on `site`. */
export function memberType(declared: Type, owner: ClassSymbol, site: ClassType): Type {
  if (owner.thisType === owner.rawType || site === owner.thisType || declared.kind === 'primitive') return declared;
  const viewed = asSuper(site, owner);
  if (!viewed) return declared;
  return isRaw(viewed) ? erasure(declared) : substitute(declared, argumentsOf(viewed));
}

/** The types that a value is known to have, past variables and intersections. None of them is one. */
export function upperBounds(original: Type): Type[] {
  const type = current(original);
  switch (type.kind) {
    case 'variable':
      return type.bounds.get().flatMap(upperBounds);
    case 'intersection':
      return type.parts.flatMap(upperBounds);
    case 'wildcard':
      return upperBounds(type.upper ?? UNKNOWN);
    default:
      return [type];
  }
}

/** The class types whose members a value has. */
export function sitesOf(type: Type): ClassType[] {
  if (type.kind === 'class') return [capture(type)];
  return upperBounds(type).flatMap((bound) => (bound.kind === 'class' ? [capture(bound)] : []));
}

export function supertypeOf(type: Type, ancestor: ClassSymbol): ClassType | undefined {
  for (const site of sitesOf(type)) {
    const supertype = asSuper(site, ancestor);
    if (supertype) return supertype;
  }
  return undefined;
}

/** Puts a fresh variable in place of each wildcard, bounded by it and by the parameter that it stands for. */
export function capture(type: ClassType): ClassType {
  if (!type.arguments.some(({ kind }) => kind === 'wildcard')) return type;
  const typeArguments = type.arguments.map((argument, index) => {
    if (argument.kind !== 'wildcard') return argument;
    // A bound that is another parameter is left out, since captures could then be each other's bounds.
    const declared = (): Type[] =>
      (type.symbol.typeParameters[index]?.bounds.get() ?? [UNKNOWN])
        .map((bound) => (bound.kind === 'class' ? substitute(bound, argumentsOf(captured)) : erasure(bound)))
        .filter((bound) => !argument.upper || (bound.kind === 'class' && !bound.symbol.isObject));
    return captureOf(argument, declared);
  });
  const captured = classType(type.symbol, typeArguments, type.outer);
  return captured;
}

export function captureOf({ upper, lower }: Wildcard, declaredBounds: () => Type[]): TypeVariable {
  let bounds: Type[] | undefined;
  const get = (): Type[] => (bounds ??= upper ? [upper, ...declaredBounds()] : declaredBounds());
  return { kind: 'variable', owner: undefined, index: 0, bounds: { get }, lower };
}

/** The most specific type that all of `types` have. */
export function commonSupertype(types: Type[], depth = 0): Type {
  const known = types.filter((type) => type !== NULL && type.kind !== 'unknown');
  const [first] = known;
  if (!first) return types.some(({ kind }) => kind === 'unknown') ? unknownFrom(types) : NULL;
  if (known.every((type) => isSameType(type, first))) return first;
  const wider = known.find((type) => known.every((other) => isBoundedBy(other, type)));
  if (wider) return wider;
  const elements = known.flatMap((type) => (type.kind === 'array' ? [type.element] : []));
  if (elements.length === known.length) return { kind: 'array', element: commonSupertype(elements, depth) };
  const shared = [
    ...new Set(known.flatMap(sitesOf).flatMap(({ symbol }) => [symbol, ...symbol.ancestry.get().all])),
  ].filter((symbol) => known.every((type) => symbol.isObject || supertypeOf(type, symbol)));
  const parts = shared
    .filter((symbol) => !shared.some((other) => other !== symbol && other.inheritsFrom(symbol)))
    .map((symbol) => commonArguments(symbol, known, depth));
  return parts.length > 1 ? { kind: 'intersection', parts } : (parts[0] ?? UNKNOWN);
}

function isBoundedBy(type: Type, bound: Type): boolean {
  return (
    isSameType(type, bound) || (type.kind === 'variable' && type.bounds.get().some((own) => isBoundedBy(own, bound)))
  );
}

function commonArguments(symbol: ClassSymbol, types: Type[], depth: number): ClassType {
  const views = types.map((type) => supertypeOf(type, symbol) ?? symbol.rawType);
  if (views.some((view) => view.arguments.length === 0)) return symbol.rawType;
  const typeArguments = symbol.typeParameters.map((_, index) => {
    const options = views.map((view) => view.arguments[index] ?? UNKNOWN);
    if (options.every((option) => isSameType(option, options[0]))) return options[0] ?? UNKNOWN;
    // The exact answer can be infinite, as it is for `Comparable<T>`.
    return wildcard(depth < 2 ? commonSupertype(options, depth + 1) : undefined, undefined);
  });
  return classType(symbol, typeArguments);
}

/** An unknown type that may be one of the project's classes among the type arguments of `sources`. */
export function unknownFrom(sources: readonly Type[]): UnknownType {
  const hints = new Set<ClassType>();
  const collect = (original: Type, isArgument: boolean): void => {
    const type = current(original);
    if (type.kind === 'unknown') type.hints.forEach((hint) => hints.add(hint));
    if (type.kind === 'wildcard' && type.upper) collect(type.upper, true);
    if (type.kind !== 'class') return;
    if (isArgument && type.symbol.reference) hints.add(type);
    else for (const argument of type.arguments) collect(argument, true);
  };
  for (const source of sources) collect(source, false);
  return hints.size > 0 ? { kind: 'unknown', hints: [...hints] } : UNKNOWN;
}

/** An unknown value that remembers which member of `owner` it came from. */
export function memberOfLibrary({ hints }: UnknownType, owner: Type, member: string): UnknownType {
  return { kind: 'unknown', hints, origin: { owner: owner.kind === 'class' ? owner.symbol.simpleName : '', member } };
}
