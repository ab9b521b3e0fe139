import type { ClassSymbol } from '../symbols/class-symbol';

export type Type =
  | PrimitiveType
  | ClassType
  | ArrayType
  | TypeVariable
  | Wildcard
  | { kind: 'intersection'; parts: Type[] }
  | InferenceVariable
  | UnknownType;

/** `void` and the type of `null` are counted in. There is one object for each. */
export interface PrimitiveType {
  kind: 'primitive';
  name: string;
  /** The simple name of its wrapper class. */
  box: string;
  /** A numeric type widens to those of higher rank. The others have none. */
  rank: number;
}

/** A generic class without arguments is raw. */
export interface ClassType {
  kind: 'class';
  symbol: ClassSymbol;
  arguments: readonly Type[];
  /** The type around an inner class, if that has arguments. */
  outer: ClassType | undefined;
  /** How many names it takes to write it out. */
  size: number;
}

export interface ArrayType {
  kind: 'array';
  element: Type;
}

/** A type parameter, or the capture of a wildcard. */
export interface TypeVariable {
  kind: 'variable';
  /** The class or method that declares it. */
  owner: object | undefined;
  index: number;
  bounds: { get(): Type[] };
  lower: Type | undefined;
}

export interface Wildcard {
  kind: 'wildcard';
  upper: Type | undefined;
  lower: Type | undefined;
}

/** A type argument of one call while it is being inferred. */
export interface InferenceVariable {
  kind: 'inferred';
  instance: Type | undefined;
  lower: Type[];
  upper: Type[];
  isResolving: boolean;
}

/** What came out of a library, or out of code that does not compile. */
export interface UnknownType {
  kind: 'unknown';
  /** The project's classes that went into the library, and so may be what came out. */
  hints: readonly ClassType[];
  /** The simple names of the library's method or field that gave the value, and of its class if that is known. */
  origin?: { owner: string; member: string };
}

function primitive(name: string, box: string, rank = 0): PrimitiveType {
  return { kind: 'primitive', name, box, rank };
}

export const BOOLEAN = primitive('boolean', 'Boolean');
export const CHAR = primitive('char', 'Character', 2);
export const INT = primitive('int', 'Integer', 3);
export const VOID = primitive('void', 'Void');
export const NULL = primitive('null', '');
export const UNKNOWN: UnknownType = { kind: 'unknown', hints: [] };
export const NO_TYPES: readonly Type[] = [];

export const PRIMITIVES: ReadonlyMap<string, PrimitiveType> = new Map(
  [
    BOOLEAN,
    primitive('byte', 'Byte', 1),
    primitive('short', 'Short', 2),
    CHAR,
    INT,
    primitive('long', 'Long', 4),
    primitive('float', 'Float', 5),
    primitive('double', 'Double', 6),
    VOID,
    NULL,
  ].map((type) => [type.name, type]),
);

/** `var b = Map.entry(a, a)` doubles a type on each line, and every walk over it with that. No real type comes near. */
const MAX_TYPE_SIZE = 500;

/** A type that would be too large loses its arguments. */
export function classType(symbol: ClassSymbol, typeArguments = NO_TYPES, outer?: ClassType): ClassType {
  const size = 1 + sizeOfAll(typeArguments) + (outer?.size ?? 0);
  return size > MAX_TYPE_SIZE ? classType(symbol) : { kind: 'class', symbol, arguments: typeArguments, outer, size };
}

function sizeOfAll(types: readonly Type[]): number {
  let size = 0;
  for (const type of types) size += sizeOf(type);
  return size;
}

function sizeOf(original: Type): number {
  const type = current(original);
  if (type.kind === 'class') return type.size;
  if (type.kind === 'array') return 1 + sizeOf(type.element);
  if (type.kind === 'wildcard') return sizeOf(type.upper ?? type.lower ?? UNKNOWN);
  return type.kind === 'intersection' ? sizeOfAll(type.parts) : 1;
}

export function arrayOf(element: Type): ArrayType {
  return { kind: 'array', element };
}

/** A bound that is itself a wildcard gives up its own bound on that side. */
export function wildcard(upper: Type | undefined, lower: Type | undefined): Wildcard {
  return {
    kind: 'wildcard',
    upper: upper?.kind === 'wildcard' ? upper.upper : upper,
    lower: lower?.kind === 'wildcard' ? lower.lower : lower,
  };
}

export function isRaw(type: ClassType): boolean {
  return type.arguments.length === 0 && type.symbol.typeParameters.length > 0;
}

/** The type that an inference variable has been found equal to, if any. */
export function current(type: Type): Type {
  return type.kind === 'inferred' && type.instance ? current(type.instance) : type;
}

export function isSameType(first: Type | undefined, second: Type | undefined): boolean {
  if (first === second) return true;
  if (!first || !second) return false;
  const a = current(first);
  const b = current(second);
  if (a.kind === 'class' && b.kind === 'class') return a.symbol === b.symbol && areSame(a.arguments, b.arguments);
  if (a.kind === 'array' && b.kind === 'array') return isSameType(a.element, b.element);
  if (a.kind === 'wildcard' && b.kind === 'wildcard')
    return isSameType(a.upper, b.upper) && isSameType(a.lower, b.lower);
  if (a.kind === 'intersection' && b.kind === 'intersection') return areSame(a.parts, b.parts);
  return a === b;
}

function areSame(types: readonly Type[], others: readonly Type[]): boolean {
  return types.length === others.length && types.every((type, index) => isSameType(type, others[index]));
}
