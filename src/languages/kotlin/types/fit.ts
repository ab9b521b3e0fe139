import { Flag } from '../../jvm/declarations';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { Fit, fitOf, worstFit } from '../../jvm/types/compatibility';
import { asSuper } from '../../jvm/types/hierarchy';
import { current, INT, NULL, UNKNOWN, type ClassType, type Type, type TypeVariable } from '../../jvm/types/type';
import { Trait } from '../declarations';
import { isFunctionClass, withoutReceiver } from './kinds';

const MAX_DEPTH = 4;
const INTEGERS = /^(Integer|Long|Short|Byte|Number|Comparable|Serializable)$/;

/** Whether a value of one type can be passed for another, in which the variables in `free` may be anything. */
export function fits(value: Type, parameter: Type, free: readonly TypeVariable[], depth = 0): Fit {
  const from = current(value);
  const to = current(parameter);
  if (from === to || depth > MAX_DEPTH || from === NULL || (to.kind === 'class' && to.symbol.isObject)) return Fit.Yes;
  if (to.kind === 'wildcard') return to.upper ? fits(from, to.upper, free, depth) : Fit.Yes;
  if (to.kind === 'variable' && free.includes(to))
    return worstFit(to.bounds.get(), (bound) => fits(from, bound, free, depth + 2));
  if (to.kind === 'intersection') return worstFit(to.parts, (part) => fits(from, part, free, depth));
  if (to.kind === 'unknown' || to.kind === 'inferred') return Fit.Maybe;
  switch (from.kind) {
    case 'unknown':
      return Fit.Maybe;
    case 'inferred':
      return Fit.Yes;
    case 'wildcard':
      return fits(from.upper ?? UNKNOWN, to, free, depth);
    case 'variable':
    case 'intersection': {
      const parts = from.kind === 'variable' ? from.bounds.get() : from.parts;
      const best = Math.max(Fit.No, ...parts.map((part) => fits(part, to, free, depth)));
      return to.kind === 'variable' ? Math.max(best, Fit.Maybe) : best;
    }
    case 'primitive':
      return to.kind === 'variable'
        ? Fit.Maybe
        : fitOf(from === INT && to.kind === 'class' && INTEGERS.test(to.symbol.simpleName));
    case 'array':
      if (to.kind !== 'array')
        return to.kind === 'variable'
          ? Fit.Maybe
          : fitOf(to.kind === 'class' && to.symbol.simpleName === 'Serializable');
      if (from.element.kind === 'primitive' || to.element.kind === 'primitive')
        return fitOf(from.element === to.element);
      return fits(from.element, to.element, free, depth + 1);
    case 'class':
      // An unchecked cast or a captured `in` may be all that made it fit.
      if (to.kind === 'variable') return to.lower ? fits(from, to.lower, free, depth + 1) : Fit.Maybe;
      return to.kind === 'class' ? classFits(from, withoutReceiver(to), free, depth) : Fit.No;
  }
}

function classFits(from: ClassType, to: ClassType, free: readonly TypeVariable[], depth: number): Fit {
  const { symbol } = to;
  if (!from.symbol.inheritsFrom(symbol)) {
    if (isFunctionClass(from) && symbol.functionalMethod.get()?.arity === from.arguments.length - 1) return Fit.Maybe;
    if (
      symbol.flags & Trait.Actual &&
      [from.symbol, ...from.symbol.ancestry.get().all].some((each) => areTwins(each, symbol))
    )
      return Fit.Yes;
    // A library's class cannot extend one of the project's, nor a final one.
    const isPossible = !symbol.reference && !(symbol.flags & Flag.Final) && from.symbol.ancestry.get().isOpen;
    return isPossible || (symbol.isOpaque && isFunctionClass(from)) ? Fit.Maybe : Fit.No;
  }
  if (to.arguments.length === 0) return Fit.Yes;
  const own = asSuper(from, symbol)?.arguments ?? [];
  const lastParameter = isFunctionClass(to) ? own.length - 2 : -1;
  return worstFit(own, (argument, index) => {
    const wanted = to.arguments[index] ?? argument;
    const fit = fits(argument, wanted, free, depth + 1);
    if (fit === Fit.Yes || (index <= lastParameter && wanted.kind === 'variable')) return Fit.Yes;
    // The parameter may be contravariant.
    const reverse = fits(wanted, argument, free, depth + 1);
    return index <= lastParameter ? Math.max(fit, reverse) : Math.max(fit, Math.min(reverse, Fit.Maybe));
  });
}

/** The `actual` classes of two platforms. */
function areTwins(a: ClassSymbol, b: ClassSymbol): boolean {
  return a.simpleName === b.simpleName && a.file.packageName === b.file.packageName;
}
