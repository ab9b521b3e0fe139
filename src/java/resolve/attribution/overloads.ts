import type { MethodEdge } from '../../edges';
import type { MethodSymbol } from '../symbols/members';
import { Compatibility, Fit, worstFit } from '../types/compatibility';
import { memberType } from '../types/hierarchy';
import { isPrimitive, widens } from '../types/primitives';
import { erasure, substitute, type Replacement } from '../types/substitution';
import { UNKNOWN, type ClassType, type Type } from '../types/type';
import type { Context, Value } from './context';
import { functionalFit, isBetterFunctionalTarget } from './functional-fit';
import { isAccessible } from './names';

/** A method, and the type that it is a member of. */
export interface Candidate {
  method: MethodSymbol;
  site: ClassType;
  /** Gives the method's own type arguments, once they are written out or being inferred. */
  typeArguments: Replacement | undefined;
}

export interface Choice extends Candidate {
  /** The last arguments are gathered into an array. */
  spreads: boolean;
  certainty: MethodEdge['certainty'];
}

export function choiceOf(candidate: Candidate, spreads: boolean, certainty: Choice['certainty']): Choice {
  return { method: candidate.method, site: candidate.site, typeArguments: candidate.typeArguments, spreads, certainty };
}

/** The three phases of section 15.12.2 of the language specification. */
const PHASES = [
  { allowsBoxing: false, spreads: false },
  { allowsBoxing: true, spreads: false },
  { allowsBoxing: true, spreads: true },
];

export function candidatesOn(sites: ClassType[], name: string): Candidate[] {
  const candidates: Candidate[] = [];
  for (const site of sites)
    for (const method of site.symbol.methods(name)) candidates.push({ method, site, typeArguments: undefined });
  return candidates;
}

/** A type from the signature of a method, with the type arguments of the site and of the call. */
export function viewedType({ method, site, typeArguments }: Candidate, declared: Type): Type {
  if (!typeArguments) return method.isStatic ? declared : memberType(declared, method.owner, site);
  // One pass for both, since in a recursive call each set of arguments may mention the other's parameters.
  return substitute(declared, (variable) =>
    variable.kind === 'variable' && variable.owner === method
      ? typeArguments(variable)
      : memberType(variable, method.owner, site),
  );
}

/** The declared parameter that takes the argument at `index`. */
export function parameterAt({ parameters }: MethodSymbol, index: number, spreads: boolean): Type {
  if (!spreads || index < parameters.length - 1) return parameters[index] ?? UNKNOWN;
  const last = parameters[parameters.length - 1];
  return last?.kind === 'array' ? last.element : UNKNOWN;
}

/** The method that the compiler would call, or nothing if none fits. */
export function chooseOverload(all: Candidate[], values: Value[], context: Context): Choice | undefined {
  const candidates = all.filter(({ method }) => method.accepts(values.length) && isAccessible(method, context));
  let doubtful: Choice | undefined;
  for (const { allowsBoxing, spreads } of PHASES) {
    const sure: Candidate[] = [];
    const possible: Candidate[] = [];
    for (const candidate of candidates) {
      const { method } = candidate;
      if (spreads ? !method.isVarargs : method.arity !== values.length) continue;
      const compatibility = new Compatibility(context.file.table, candidate.typeArguments ? [] : method.typeParameters);
      const fit = worstFit(values, (value, index) =>
        valueFit(value, viewedType(candidate, parameterAt(method, index, spreads)), compatibility, allowsBoxing),
      );
      if (fit !== Fit.No) (fit === Fit.Yes ? sure : possible).push(candidate);
    }
    if (sure.length > 0) {
      const choice = mostSpecific(sure, values, spreads, context);
      const mayLose = possible.some((rival) => mostSpecific([choice, rival], values, spreads, context).method !== choice.method);
      return doubtful || mayLose ? { ...choice, certainty: 'guessed' } : choice;
    }
    if (possible.length === 0) continue;
    const hasRivals = possible.some(({ method }) => method !== (doubtful ?? possible[0])?.method);
    doubtful ??= mostSpecific(possible, values, spreads, context);
    if (hasRivals) doubtful.certainty = 'guessed';
  }
  return doubtful;
}

/** Like `chooseOverload`, but for code that does not compile it falls back on the number of arguments. */
export function chooseLeniently(all: Candidate[], values: Value[], context: Context): Choice | undefined {
  const [first] = all;
  if (!first) return undefined;
  const fitting = all.length === 1 ? all : all.filter(({ method }) => method.accepts(values.length));
  const [only] = fitting;
  if (!only?.method.accepts(values.length)) return undefined;
  const { method, site } = only;
  const isOpen = site.symbol.ancestry.get().isOpen;
  if (fitting.length === 1 && !method.isVarargs && !isOpen) return choiceOf(only, false, 'exact');
  const choice = chooseOverload(fitting, values, context);
  // If the class inherits from a library, the overload that fits may be there.
  if (choice || isOpen) return choice;
  return choiceOf(only, method.isVarargs, 'guessed');
}

export function valueFit(value: Value, target: Type, compatibility: Compatibility, allowsBoxing: boolean): Fit {
  if (value.kind === 'lambda' || value.kind === 'reference') return functionalFit(value, target, compatibility);
  if (value.kind !== 'choice') return compatibility.assignable(value, target, allowsBoxing);
  return worstFit(value.options, (option) => valueFit(option, target, compatibility, allowsBoxing));
}

function mostSpecific(candidates: Candidate[], values: Value[], spreads: boolean, context: Context): Choice {
  if (candidates.length === 1 && candidates[0]) return choiceOf(candidates[0], spreads, 'exact');
  const isAsSpecific = (a: Candidate, b: Candidate): boolean => {
    const compatibility = new Compatibility(context.file.table, b.method.typeParameters);
    const count = spreads ? Math.max(values.length, a.method.arity, b.method.arity) : values.length;
    for (let index = 0; index < count; index++) {
      const own = viewedType(a, parameterAt(a.method, index, spreads));
      const other = viewedType(b, parameterAt(b.method, index, spreads));
      if (
        !isNarrower(own, other, compatibility) &&
        !isBetterFunctionalTarget(values[index], own, other, compatibility)
      ) {
        return false;
      }
    }
    return true;
  };
  const beats = (a: Candidate, b: Candidate): boolean =>
    isAsSpecific(a, b) && (!isAsSpecific(b, a) || winsTie(a.method, b.method));
  const best = candidates.reduce((a, b) => (beats(b, a) ? b : a));
  const isClear = candidates.every((other) => other === best || isAsSpecific(best, other));
  return choiceOf(best, spreads, isClear ? 'exact' : 'guessed');
}

function isNarrower(own: Type, other: Type, compatibility: Compatibility): boolean {
  if (isPrimitive(own) && isPrimitive(other)) return widens(own, other);
  return compatibility.subtype(own, other) === Fit.Yes;
}

/** Two methods fit each other's parameters if one overrides the other, or if one is generic in what the other fixes. */
function winsTie(method: MethodSymbol, rival: MethodSymbol): boolean {
  if (method.owner !== rival.owner) return method.owner.inheritsFrom(rival.owner);
  return method.parameters.some((type, index) => {
    const [own, other] = [erasure(type), erasure(rival.parameters[index] ?? type)];
    return (
      own.kind === 'class' &&
      other.kind === 'class' &&
      own.symbol !== other.symbol &&
      own.symbol.inheritsFrom(other.symbol)
    );
  });
}
