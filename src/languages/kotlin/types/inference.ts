import { commonSupertype, supertypeOf, unknownFrom, upperBounds } from '../../jvm/types/hierarchy';
import { freeVariablesOf, hasFreeVariable, substitute, type Replacement } from '../../jvm/types/substitution';
import {
  current,
  NULL,
  UNKNOWN,
  type ClassType,
  type InferenceVariable,
  type Type,
  type TypeVariable,
} from '../../jvm/types/type';
import { isFunctionClass, withoutReceiver } from './kinds';

/*
 * Type arguments are inferred as if all were covariant, but for a function's parameters and what is marked `in`. For
 * code that compiles that gives the same classes as the true variance, which Java's signatures do not tell.
 */

const MAX_DEPTH = 10;

/** Its first upper bounds are those of its declaration, which tell nothing of this call. */
interface Variable extends InferenceVariable {
  declared: number;
}

export function freshVariable(): Variable {
  return { kind: 'inferred', instance: undefined, lower: [], upper: [], isResolving: false, declared: 0 };
}

/** The replacement of `parameters` by what is written for them, or else by fresh variables. */
export function inferenceFor(parameters: readonly TypeVariable[], written: readonly Type[]): Replacement {
  const types = parameters.map((_, index) => written[index] ?? freshVariable());
  const replace: Replacement = (variable) => types[parameters.indexOf(variable as TypeVariable)] ?? variable;
  types.forEach((type, index) => {
    if (type.kind !== 'inferred') return;
    const bounds = parameters[index]!.bounds.get().filter((bound) => bound.kind !== 'class' || !bound.symbol.isObject);
    (type as Variable).declared = type.upper.push(...bounds.map((bound) => substitute(bound, replace)));
  });
  return replace;
}

/** Lets a value of one type flow into another. What cannot hold is dropped. */
export function constrain(subtype: Type, supertype: Type, depth = 0): void {
  const from = current(subtype);
  const to = current(supertype);
  if (from === to || depth > MAX_DEPTH) return;
  if (to.kind === 'wildcard')
    return to.lower ? constrain(to.lower, unprojected(from), depth + 1) : constrain(from, to.upper ?? from, depth + 1);
  if (from.kind === 'wildcard') return constrain(unprojected(from), to, depth + 1);
  if (from.kind === 'inferred' && !from.upper.includes(to)) {
    from.upper.push(to);
    for (const lower of [...from.lower]) constrain(lower, to, depth + 1);
  }
  if (to.kind === 'inferred') {
    if (to.lower.includes(from)) return;
    to.lower.push(from);
    if (from.kind !== 'inferred') for (const upper of [...to.upper]) constrain(from, upper, depth + 1);
  } else if (from.kind === 'unknown') {
    for (const variable of freeVariablesOf([to])) if (!variable.lower.includes(from)) variable.lower.push(from);
  } else if (to.kind === 'array') {
    const [array] = upperBounds(from);
    if (array?.kind === 'array') constrain(array.element, to.element, depth + 1);
  } else if (to.kind === 'class' && to.arguments.length > 0 && from.kind !== 'inferred' && from !== NULL) {
    constrainArguments(from, withoutReceiver(to), depth + 1);
  }
}

function constrainArguments(from: Type, to: ClassType, depth: number): void {
  // Overloads such as those of `flatMap` differ only in the kind of collection that their lambda returns.
  const isAlike = from.kind === 'class' && from.arguments.length === 1 && to.arguments.length === 1;
  const viewed =
    from.kind === 'class' && from.symbol === to.symbol
      ? from
      : (supertypeOf(from, to.symbol) ?? (isAlike ? from : undefined));
  if (!viewed?.arguments.length) return constrain(unknownFrom([from]), to, depth);
  const lastParameter = isFunctionClass(to) ? to.arguments.length - 2 : -1;
  to.arguments.forEach((argument, index) => {
    const own = viewed.arguments[index] ?? UNKNOWN;
    if (index <= lastParameter) constrain(argument, own, depth);
    else constrain(own, argument, depth);
  });
}

function unprojected(type: Type): Type {
  return type.kind === 'wildcard' ? (type.upper ?? type.lower ?? UNKNOWN) : type;
}

/** Whether anything that is known of the call bears on a variable. */
export function hasEvidence(variable: InferenceVariable): boolean {
  return evidenceFor(variable).length > 0;
}

/** The types below a variable or, if there are none, the nearest one above it. */
function evidenceFor(variable: InferenceVariable): Type[] {
  const lower = variable.lower.map(current).filter((bound) => bound.kind !== 'inferred');
  if (lower.some((bound) => bound !== NULL)) return lower;
  const above = new Set([variable]);
  for (const { upper, declared } of above as Set<Variable>) {
    for (const bound of upper.slice(declared).map(current)) {
      if (bound.kind === 'inferred') above.add(bound);
      else if (bound.kind !== 'class' || !bound.symbol.isObject) return [bound];
    }
  }
  const beside = [...above].flatMap((each) => each.lower.map(current)).filter((bound) => bound.kind !== 'inferred');
  return beside.length > 0 ? beside : lower;
}

/** Fixes the variables in a type. One for which nothing speaks is left open if `isFinal` is false. */
export function settled(type: Type, isFinal = true): Type {
  if (!hasFreeVariable(type))
    return type.kind === 'class' && type.arguments.length === 0 ? type : substitute(type, (variable) => variable);
  return substitute(type, (variable) => {
    if (variable.kind !== 'inferred') return variable;
    if (variable.isResolving) return UNKNOWN;
    const evidence = evidenceFor(variable);
    if (!isFinal && evidence.every((bound) => bound === NULL)) return variable;
    // `emptyList()` beside a `List<Item>` tells nothing.
    const closed = evidence.filter((bound) => bound !== NULL && bound.kind !== 'unknown' && !hasFreeVariable(bound));
    if (closed[0]) for (const bound of evidence) if (hasFreeVariable(bound)) constrain(bound, closed[0]);
    variable.isResolving = true;
    const types = (evidence.length > 0 ? evidence : variable.upper.slice(0, (variable as Variable).declared)).map(
      (bound) => settled(bound, isFinal),
    );
    variable.isResolving = false;
    const instance = types.length > 1 ? commonSupertype(types) : (types[0] ?? UNKNOWN);
    if (!hasFreeVariable(instance, (other) => other === variable)) variable.instance = instance;
    return instance;
  });
}
