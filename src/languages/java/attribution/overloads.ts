import type { MethodEdge } from '../../../facts/edges';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { Compatibility, Fit, worstFit } from '../../jvm/types/compatibility';
import { memberType } from '../../jvm/types/hierarchy';
import { substitute, type Replacement } from '../../jvm/types/substitution';
import { UNKNOWN, type ClassType, type Type } from '../../jvm/types/type';
import type { Context, Value } from './context';
import { functionalFit } from './functional-fit';
import { mostSpecific } from './most-specific';
import { isAccessible } from './names';
import { plausibility } from './plausibility';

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

interface Phase {
  allowsBoxing: boolean;
  spreads: boolean;
}

/** The three phases of section 15.12.2 of the language specification. */
const PHASES: Phase[] = [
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
  const doubtful: Choice[] = [];
  for (const phase of PHASES) {
    const sure: Candidate[] = [];
    const possible: Choice[] = [];
    for (const candidate of candidates) {
      const fit = fitInPhase(candidate, values, phase, context);
      if (fit === Fit.Yes) sure.push(candidate);
      else if (fit === Fit.Maybe && !doubtful.some(({ method }) => method === candidate.method)) {
        possible.push(choiceOf(candidate, phase.spreads, 'exact'));
      }
    }
    if (sure.length > 0) {
      const choice = mostSpecific(sure, values, phase.spreads, context);
      const wouldWin = (rival: Choice): boolean =>
        mostSpecific([choice, rival], values, phase.spreads, context).method !== choice.method;
      return mostPlausible([choice, ...doubtful, ...possible.filter(wouldWin)], values);
    }
    doubtful.push(...possible);
  }
  return mostPlausible(doubtful, values);
}

function fitInPhase(candidate: Candidate, values: Value[], { allowsBoxing, spreads }: Phase, context: Context): Fit {
  const { method, typeArguments } = candidate;
  if (spreads ? !method.isVarargs : method.arity !== values.length) return Fit.No;
  const compatibility = new Compatibility(context.file.table, typeArguments ? [] : method.typeParameters);
  return worstFit(values, (value, index) =>
    valueFit(value, viewedType(candidate, parameterAt(method, index, spreads)), compatibility, allowsBoxing),
  );
}

/** Guesses among overloads between which only a library could decide. A tie goes to the first. */
function mostPlausible(choices: Choice[], values: Value[]): Choice | undefined {
  if (choices.every(({ method }) => method === choices[0]?.method)) return choices[0];
  const scoreOf = (choice: Choice): number =>
    values.reduce((sum, value, index) => {
      const parameter = parameterAt(choice.method, index, choice.spreads || spreadsUnknown(choice, value));
      return sum + plausibility(value, viewedType(choice, parameter));
    }, 0);
  const best = choices.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
  return choiceOf(best, best.spreads, 'guessed');
}

/** An unknown last argument fits as the whole array, but is more often one element. */
function spreadsUnknown({ method }: Choice, value: Value): boolean {
  return method.isVarargs && value.kind === 'unknown';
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

function valueFit(value: Value, target: Type, compatibility: Compatibility, allowsBoxing: boolean): Fit {
  if (value.kind === 'lambda' || value.kind === 'reference') return functionalFit(value, target, compatibility);
  if (value.kind !== 'choice') return compatibility.assignable(value, target, allowsBoxing);
  return worstFit(value.options, (option) => valueFit(option, target, compatibility, allowsBoxing));
}
