import { asSuper, captureOf, commonSupertype, supertypeOf, unknownFrom, upperBounds } from './hierarchy';
import { freeVariablesOf, hasFreeVariable, substitute, type Replacement } from './substitution';
import { current, isSameType, NULL, UNKNOWN } from './type';
import type { ClassType, InferenceVariable, Type, TypeVariable } from './type';

/*
 * A lenient form of chapter 18 of the language specification. Constraints only gather bounds: the overload has been
 * chosen by then, and one that cannot hold is dropped, so that code that does not compile still gets types.
 */

/** Recursive bounds such as `T extends Comparable<T>` can give rise to new constraints without end. */
const MAX_DEPTH = 12;

/** Fresh inference variables for `parameters`, and the replacement that puts them in. `viewed` adapts their bounds. */
export function inferenceFor(parameters: TypeVariable[], viewed: (bound: Type) => Type): Replacement {
  const variables = parameters.map((): InferenceVariable => ({
    kind: 'inferred',
    instance: undefined,
    lower: [],
    upper: [],
    isResolving: false,
  }));
  const replace: Replacement = (variable) => variables[parameters.indexOf(variable as TypeVariable)] ?? variable;
  parameters.forEach((parameter) => {
    for (const bound of parameter.bounds.get())
      constrainSubtype(replace(parameter), viewed(substitute(bound, replace)));
  });
  return replace;
}

export function constrainSubtype(subtype: Type, supertype: Type, depth = 0): void {
  const from = current(subtype);
  const to = current(supertype);
  if (from === to || from.kind === 'primitive' || to.kind === 'primitive' || depth > MAX_DEPTH) return;
  if (from.kind === 'wildcard') return constrainSubtype(from.upper ?? NULL, to, depth + 1);
  if (to.kind === 'wildcard') return constrainSubtype(from, to.lower ?? to.upper ?? NULL, depth + 1);
  if (from.kind === 'inferred') addUpperBound(from, to, depth + 1);
  if (to.kind === 'inferred') addLowerBound(to, from, depth + 1);
  if (from.kind === 'inferred' || to.kind === 'inferred' || !(hasFreeVariable(from) || hasFreeVariable(to))) return;
  if (to.kind === 'class') {
    constrainToClass(from, to, depth + 1);
  } else if (to.kind === 'array') {
    const [array] = upperBounds(from);
    if (array) constrainSubtype(array.kind === 'array' ? array.element : unknownFrom([array]), to.element, depth + 1);
  } else if (to.kind === 'intersection') {
    for (const part of to.parts) constrainSubtype(from, part, depth + 1);
  } else if (to.kind === 'variable' && to.lower) {
    constrainSubtype(from, to.lower, depth + 1);
  }
}

function constrainToClass(from: Type, to: ClassType, depth: number): void {
  if (to.arguments.length === 0) return;
  // A capture would hide the inference variables in a wildcard's bound.
  const viewed =
    from.kind === 'class' && hasFreeVariable(from) ? asSuper(from, to.symbol) : supertypeOf(from, to.symbol);
  if (viewed) {
    viewed.arguments.forEach((argument, index) => constrainArgument(argument, to.arguments[index] ?? argument, depth));
  } else {
    for (const variable of freeVariablesOf([to])) addLowerBound(variable, unknownFrom([from]), depth);
  }
}

function constrainArgument(argument: Type, container: Type, depth: number): void {
  if (container.kind !== 'wildcard') constrainEqual(argument, container, depth);
  else if (container.upper) constrainSubtype(argument, container.upper, depth);
  else if (container.lower) {
    constrainSubtype(container.lower, argument.kind === 'wildcard' ? (argument.lower ?? NULL) : argument, depth);
  }
}

export function constrainEqual(first: Type, second: Type, depth = 0): void {
  const a = current(first);
  const b = current(second);
  if (a === b || depth > MAX_DEPTH) return;
  if (b.kind === 'inferred') {
    setInstance(b, a, depth + 1);
  } else if (a.kind === 'inferred') {
    setInstance(a, b, depth + 1);
  } else if (a.kind === 'class' && b.kind === 'class' && a.symbol === b.symbol) {
    a.arguments.forEach((argument, index) => constrainEqual(argument, b.arguments[index] ?? argument, depth + 1));
  } else if (a.kind === 'array' && b.kind === 'array') {
    constrainEqual(a.element, b.element, depth + 1);
  } else if (a.kind === 'wildcard') {
    const bound = a.upper ?? a.lower;
    const other = b.kind === 'wildcard' ? (b.upper ?? b.lower) : b;
    if (bound && other) constrainEqual(bound, other, depth + 1);
  }
}

function addLowerBound(variable: InferenceVariable, bound: Type, depth: number): void {
  if (variable.lower.some((known) => isSameType(known, bound))) return;
  variable.lower.push(bound);
  for (const upper of [...variable.upper]) constrainSubtype(bound, upper, depth);
}

function addUpperBound(variable: InferenceVariable, bound: Type, depth: number): void {
  if (variable.upper.some((known) => isSameType(known, bound))) return;
  const others = [...variable.upper];
  variable.upper.push(bound);
  for (const lower of [...variable.lower]) constrainSubtype(lower, bound, depth);
  if (bound.kind !== 'class' || bound.arguments.length === 0) return;
  // One type cannot inherit from a generic class with two different sets of arguments.
  for (const other of others) {
    if (other.kind !== 'class' || other.arguments.length === 0) continue;
    const a = asSuper(bound, other.symbol) ?? bound;
    const b = asSuper(other, a.symbol);
    b?.arguments.forEach((argument, index) => {
      const twin = a.arguments[index];
      if (twin && twin.kind !== 'wildcard' && argument.kind !== 'wildcard') constrainEqual(argument, twin, depth);
    });
  }
}

function setInstance(variable: InferenceVariable, type: Type, depth: number): void {
  if (hasFreeVariable(type, (other) => other === variable)) return;
  if (type.kind === 'wildcard') {
    const objectBound = variable.upper.filter((bound) => bound.kind === 'class' && !hasFreeVariable(bound));
    variable.instance = hasFreeVariable(type) ? (type.upper ?? type.lower) : captureOf(type, () => objectBound);
  } else {
    variable.instance = type;
  }
  for (const lower of variable.lower) constrainSubtype(lower, variable, depth);
  for (const upper of variable.upper) constrainSubtype(variable, upper, depth);
}

/** Gives every inference variable in a type its best instance from what is known so far. */
export function instantiate(type: Type): Type {
  if (type.kind === 'primitive' || (type.kind === 'class' && type === type.symbol.rawType)) return type;
  return substitute(type, (variable) => (variable.kind === 'inferred' ? resolve(variable) : variable));
}

function resolve(variable: InferenceVariable): Type {
  if (variable.isResolving) return UNKNOWN;
  variable.isResolving = true;
  if (!variable.lower.some(isConcrete)) {
    // Fixing the variables above this one passes their instances down as bounds.
    for (const upper of variable.upper.map(current))
      if (upper.kind === 'inferred' && hasEvidence(upper)) resolve(upper);
  }
  const lower = variable.lower.filter(isConcrete).map(instantiate);
  const instance = variable.instance ?? (lower.length > 0 ? commonSupertype(lower) : narrowestUpperBound(variable));
  variable.isResolving = false;
  if (!variable.instance) setInstance(variable, instance, 0);
  return instantiate(variable.instance ?? UNKNOWN);
}

function isConcrete(bound: Type): boolean {
  return current(bound).kind !== 'inferred';
}

/** Whether a value has flowed into a variable. */
export function hasEvidence(variable: InferenceVariable): boolean {
  return variable.lower.some(isConcrete);
}

function narrowestUpperBound(variable: InferenceVariable): Type {
  const bounds = variable.upper.filter(isConcrete).map(instantiate);
  const implies = (bound: Type, other: Type): boolean =>
    other.kind === 'class'
      ? other.symbol.isObject || supertypeOf(bound, other.symbol) !== undefined
      : isSameType(bound, other);
  const parts = bounds.reduceRight<Type[]>(
    (kept, bound) =>
      kept.some((other) => implies(other, bound)) ? kept : [...kept.filter((other) => !implies(bound, other)), bound],
    [],
  );
  return parts.length > 1 ? { kind: 'intersection', parts } : (parts[0] ?? UNKNOWN);
}
