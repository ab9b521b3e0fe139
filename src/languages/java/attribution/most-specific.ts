import type { MethodSymbol } from '../../jvm/symbols/members';
import { Compatibility, Fit } from '../../jvm/types/compatibility';
import { isPrimitive, widens } from '../../jvm/types/primitives';
import { erasure } from '../../jvm/types/substitution';
import type { Type } from '../../jvm/types/type';
import type { Context, Value } from './context';
import { isBetterFunctionalTarget } from './functional-fit';
import { choiceOf, parameterAt, viewedType, type Candidate, type Choice } from './overloads';

/** Of the overloads that fit, the one whose parameters fit all the others. Without one, the choice is a guess. */
export function mostSpecific(candidates: Candidate[], values: Value[], spreads: boolean, context: Context): Choice {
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
