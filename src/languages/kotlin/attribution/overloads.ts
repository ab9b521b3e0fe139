import { CONSTRUCTOR, Flag } from '../../jvm/declarations';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { Fit, fitOf } from '../../jvm/types/compatibility';
import { memberType, upperBounds } from '../../jvm/types/hierarchy';
import { INT, UNKNOWN, type ClassType, type Type, type TypeVariable } from '../../jvm/types/type';
import { Passed } from '../code';
import { Trait } from '../declarations';
import type { KotlinFile } from '../symbols/kotlin-file';
import { fits } from '../types/fit';
import { asKotlin, isFunctionClass, shapeOf } from '../types/kinds';
import { mapArguments, type Mapping } from './arguments';
import { isFunctional, type Functional, type Value } from './context';

export interface Arguments {
  /** Absent for a reference whose parameters are not known, which any overload suits. */
  values: Value[] | undefined;
  passed?: string[] | undefined;
  typeArguments?: Type[] | undefined;
}

/** A function or property with the values that it would be called on. */
export interface Candidate {
  method: MethodSymbol;
  /** The class of which it is a member. */
  site: ClassType | undefined;
  /** What an extension extends. */
  receiver: Type | undefined;
}

export interface Choice extends Candidate, Mapping {
  receiverFit: Fit;
  /** That of the worst argument. */
  fit: Fit;
  /** How well the arguments suit it, where their types leave the choice open. */
  likeness: number;
  isGuessed: boolean;
}

/** Nothing if the receiver or the number of arguments rules the candidate out. */
export function tryCandidate(
  candidate: Candidate,
  { values, passed, typeArguments }: Arguments,
  file: KotlinFile,
): Choice | undefined {
  const { method, site, receiver } = candidate;
  const free = variablesOf(method);
  if (typeArguments && typeArguments.length !== free.length) return undefined;
  const receiverFit = receiver ? fits(receiver, viewed(candidate, method.parameters[0], file), free) : Fit.Yes;
  if (receiverFit === Fit.No) return undefined;
  const mapping = values ? mapArguments(method, values.length, passed) : { slots: [], vararg: -1, defaults: 0 };
  if (!mapping) return undefined;
  const { slots, vararg, defaults } = mapping;
  const choice: Choice = {
    method,
    site,
    receiver,
    slots,
    vararg,
    defaults,
    receiverFit,
    fit: Fit.Yes,
    likeness: 0,
    isGuessed: false,
  };
  if (receiver) choice.likeness += likenessOf(receiver, method.parameters[0] ?? UNKNOWN, receiverFit);
  values?.forEach((value, index) => {
    const parameter = parameterFor(choice, index, passed, file);
    const fit = isFunctional(value) ? functionalFit(value, parameter, free) : fits(value, parameter, free);
    choice.fit = Math.min(choice.fit, fit);
    choice.likeness += likenessOf(value, parameter, fit);
  });
  return choice;
}

/** The type variables that a call must infer. */
export function variablesOf({ name, owner, typeParameters }: MethodSymbol): readonly TypeVariable[] {
  return name === CONSTRUCTOR ? owner.typeParameters : typeParameters;
}

/** A type in a member's declaration, as it is on the value that the member is used on. */
export function viewed({ method, site }: Candidate, declared: Type | undefined, file: KotlinFile): Type {
  return asKotlin(site && declared ? memberType(declared, method.owner, site) : (declared ?? UNKNOWN), file);
}

export function parameterFor(choice: Choice, index: number, passed: string[] | undefined, file: KotlinFile): Type {
  const slot = choice.slots[index] ?? -1;
  const declared = choice.method.parameters[slot];
  // Kotlin's `contains` takes an element, where Java's takes anything.
  const collection =
    choice.method.name === 'contains' &&
    !choice.method.reference &&
    choice.site?.symbol.file.packageName === 'java.util';
  if (collection && declared?.kind === 'class') return choice.site?.arguments[0] ?? declared;
  const isElement = slot === choice.vararg && (!passed?.[index] || passed[index] === Passed.Trailing);
  return viewed(choice, isElement && declared?.kind === 'array' ? declared.element : declared, file);
}

function functionalFit({ code, kind }: Functional, parameter: Type, free: readonly TypeVariable[]): Fit {
  const shape = shapeOf(parameter);
  if (!shape) {
    const [bound] = upperBounds(parameter);
    if (bound?.kind !== 'class') return bound?.kind === 'array' ? Fit.No : Fit.Maybe;
    if (bound.symbol.isObject)
      return fitOf(parameter.kind !== 'variable' || !parameter.owner || free.includes(parameter));
    const isPossible = bound.symbol.isOpaque || bound.symbol.file.packageName === 'kotlin.reflect';
    return isPossible || (bound.symbol.isInterface && bound.symbol.ancestry.get().isOpen) ? Fit.Maybe : Fit.No;
  }
  if (kind === 'reference') return Fit.Yes;
  return fitOf(code[2] ? code[2].length === shape.parameters.length : shape.parameters.length <= 1);
}

/** A parameter that takes anything counts for no more than one that may fit, and a like name counts for something. */
function likenessOf(value: Value, parameter: Type, fit: Fit): number {
  if (fit === Fit.Yes)
    return parameter.kind === 'variable' || (parameter.kind === 'class' && parameter.symbol.isObject) ? 1 : 3;
  if (fit === Fit.No) return 0;
  if (parameter.kind !== 'class') return 1;
  const name =
    value.kind === 'class' ? value.symbol.simpleName : value.kind === 'unknown' ? (value.origin?.member ?? '') : '';
  if (name.endsWith(parameter.symbol.simpleName)) return 2 + parameter.symbol.simpleName.length / 100;
  const lastWord = (text: string): string => /[A-Z]?[a-z]*$/.exec(text)?.[0].toLowerCase() ?? '';
  if (name && lastWord(name) === lastWord(parameter.symbol.simpleName)) return 2;
  // What has `filter` and the like is most often a collection.
  if (parameter.symbol.isLanguageClass('Iterable') && parameter.arguments[0]?.kind === 'variable') return 1.4;
  // One library's class more often extends another than one of the JDK's.
  return value.kind === 'class' && !parameter.symbol.isOpaque ? 0.5 : 1;
}

/** The best of the candidates of one level, all of which may fit. */
export function bestOf(choices: Choice[], call: Arguments, file: KotlinFile): Choice {
  if (choices.length === 1) return choices[0]!;
  const isSure = ({ fit, receiverFit }: Choice): boolean => fit === Fit.Yes && receiverFit === Fit.Yes;
  let rivals = preferring(choices, ({ method }) => -Number((method.flags & Trait.LastResort) !== 0));
  const sure = rivals.filter(isSure);
  const threshold = Math.max(...(sure.length > 0 ? sure : rivals).map(({ likeness }) => likeness));
  rivals = rivals.filter((choice) => isSure(choice) || choice.likeness >= threshold + (sure.length > 0 ? 0.5 : 0));
  const isOpen = choices.some((choice) => !isSure(choice));
  const specific = rivals.filter((choice) =>
    rivals.every((other) => other === choice || isAsSpecific(choice, other, call, file)),
  );
  rivals = specific.length > 0 ? specific : preferring(rivals, ({ likeness }) => likeness);
  for (const merit of TIE_BREAKERS) if (rivals.length > 1) rivals = preferring(rivals, merit);
  const best = rivals.find(
    ({ method }) => !rivals.some(({ method: { owner } }) => owner !== method.owner && owner.inheritsFrom(method.owner)),
  )!;
  best.isGuessed =
    isOpen &&
    !(isSure(best) && best.likeness > Math.max(...choices.map((other) => (isSure(other) ? 0 : other.likeness))));
  return best;
}

const TIE_BREAKERS: ((choice: Choice) => number)[] = [
  ({ method }) => -Number(method.typeParameters.length > 0),
  ({ vararg }) => -Number(vararg >= 0),
  ({ defaults }) => -defaults,
  ({ method }) => -Number((method.flags & Flag.Abstract) !== 0),
];

function preferring(choices: Choice[], merit: (choice: Choice) => number): Choice[] {
  const best = Math.max(...choices.map(merit));
  return choices.filter((choice) => merit(choice) === best);
}

/** Whether all that one choice takes could be handed on to the other. */
function isAsSpecific(choice: Choice, other: Choice, { values, passed }: Arguments, file: KotlinFile): boolean {
  const free = variablesOf(other.method);
  const passes = (own: Type, wanted: Type, value?: Value): boolean => {
    if (value === INT && own.kind === 'class' && own.symbol.isLanguageClass('Integer')) return true;
    // A lambda prefers a function type to an interface.
    if (value && isFunctional(value) && own.kind === 'class' && wanted.kind === 'class' && !wanted.symbol.isObject) {
      return isFunctionClass(own) || !isFunctionClass(wanted);
    }
    return fits(own, wanted, free) === Fit.Yes;
  };
  const receiverOf = (each: Choice): Type => viewed(each, each.method.parameters[0], file);
  if (choice.receiver && other.receiver && !passes(receiverOf(choice), receiverOf(other))) return false;
  return (values ?? []).every((value, index) =>
    passes(parameterFor(choice, index, passed, file), parameterFor(other, index, passed, file), value),
  );
}
