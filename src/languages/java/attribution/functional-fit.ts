import { LambdaShape } from '../code';
import { CONSTRUCTOR } from '../../jvm/declarations';
import { Fit, fitOf, worstFit, type Compatibility } from '../../jvm/types/compatibility';
import { upperBounds } from '../../jvm/types/hierarchy';
import { isPrimitive, widens } from '../../jvm/types/primitives';
import { erasure } from '../../jvm/types/substitution';
import { current, UNKNOWN, VOID, type Type } from '../../jvm/types/type';
import type { Functional, Value } from './context';
import { functionTypeOf, type FunctionType } from './function-types';
import { declaredParameters, isExplicit, resultsOf } from './lambdas';
import { candidatesOf, exactMethodOf, takesReceiver, type Reference } from './method-references';
import { viewedType } from './overloads';

/** Whether a lambda or method reference can be the argument for a parameter. */
export function functionalFit(value: Functional, parameter: Type, compatibility: Compatibility): Fit {
  const target = current(parameter);
  if (target.kind === 'inferred' || (target.kind === 'variable' && compatibility.free.includes(target))) return Fit.Yes;
  const signature = functionTypeOf(target);
  if (!signature) {
    const [bound = UNKNOWN] = upperBounds(target);
    const isHidden = bound.kind === 'unknown' || (bound.kind === 'class' && bound.symbol.ancestry.get().isOpen);
    return isHidden ? Fit.Maybe : Fit.No;
  }
  if (
    !(value.kind === 'lambda'
      ? lambdaSuits(value, signature, compatibility)
      : referenceSuits(value, signature, compatibility))
  ) {
    return Fit.No;
  }
  if (signature.returns === VOID || !isExplicit(value)) return Fit.Yes;
  return worstFit(resultTypes(value), (result) => fitOf(mayReturn(result, signature.returns, compatibility)));
}

/** A result was typed without its target, so its type arguments may be wrong, and an `Object` may be a free variable. */
function mayReturn(result: Type, expected: Type, compatibility: Compatibility): boolean {
  if (result.kind === 'class' && result.symbol.isObject) return true;
  if (isPrimitive(result) && isPrimitive(expected) && result.name === 'int') return expected.rank > 0;
  return compatibility.assignable(result, expected.kind === 'class' ? erasure(expected) : expected, true) !== Fit.No;
}

function lambdaSuits(
  lambda: Exclude<Functional, Reference>,
  signature: FunctionType,
  compatibility: Compatibility,
): boolean {
  const [, names, , shape] = lambda.code;
  if (names.length !== signature.parameters.length) return false;
  if (!(shape & (signature.returns === VOID ? LambdaShape.Void : LambdaShape.Value))) return false;
  return (declaredParameters(lambda) ?? []).every((type, index) => {
    const parameter = signature.parameters[index] ?? type;
    return isPrimitive(parameter) || isPrimitive(type) ? parameter === type : compatibility.canPass(parameter, type);
  });
}

function referenceSuits(reference: Reference, { parameters }: FunctionType, compatibility: Compatibility): boolean {
  const exact = exactMethodOf(reference);
  if (exact) {
    const own = [...(takesReceiver(reference, exact) ? [reference.receiver.type] : []), ...exact.method.parameters];
    return (
      own.length === parameters.length &&
      parameters.every((type, index) => compatibility.canPass(type, own[index] ?? type))
    );
  }
  const candidates = candidatesOf(reference);
  if (reference.receiver.type.kind === 'array' && reference.code[2] === CONSTRUCTOR) return parameters.length === 1;
  return (
    candidates.length === 0 ||
    candidates.some((candidate) =>
      candidate.method.accepts(parameters.length - (takesReceiver(reference, candidate) ? 1 : 0)),
    )
  );
}

function resultTypes(value: Functional): Type[] {
  if (value.kind === 'lambda') return resultsOf(value);
  const exact = exactMethodOf(value);
  if (!exact || value.code[2] === CONSTRUCTOR) return [value.receiver.type];
  return [erasure(viewedType(exact, exact.method.returns))];
}

/** Section 15.12.2.5 of the language specification: of two unrelated interfaces, the result decides which is better. */
export function isBetterFunctionalTarget(
  value: Value | undefined,
  own: Type,
  other: Type,
  compatibility: Compatibility,
): boolean {
  if ((value?.kind !== 'lambda' && value?.kind !== 'reference') || !isExplicit(value)) return false;
  const returns = functionTypeOf(own)?.returns;
  const otherReturns = functionTypeOf(other)?.returns;
  if (!returns || !otherReturns || areRelated(own, other)) return false;
  if (otherReturns === VOID || returns === VOID) return otherReturns === VOID;
  if (isPrimitive(returns) && isPrimitive(otherReturns)) return widens(returns, otherReturns);
  if (isPrimitive(returns) === isPrimitive(otherReturns))
    return compatibility.subtype(returns, otherReturns) === Fit.Yes;
  return resultTypes(value).every((result) => isPrimitive(result) === isPrimitive(returns));
}

function areRelated(a: Type, b: Type): boolean {
  return (
    a.kind === 'class' && b.kind === 'class' && (a.symbol.inheritsFrom(b.symbol) || b.symbol.inheritsFrom(a.symbol))
  );
}
