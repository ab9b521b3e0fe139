import { Flag } from '../declarations';
import type { SymbolTable } from '../symbols/symbol-table';
import { asSuper, capture, upperBounds } from './hierarchy';
import { boxed, isPrimitive, unboxed, widens } from './primitives';
import { erasure, hasFreeVariable } from './substitution';
import { current, NULL, UNKNOWN, VOID } from './type';
import type { ClassType, InferenceVariable, Type, TypeVariable } from './type';

/** `Maybe` is for what only a library could tell. */
export enum Fit {
  No,
  Maybe,
  Yes,
}

export function fitOf(holds: boolean): Fit {
  return holds ? Fit.Yes : Fit.No;
}

export function worstFit<Item>(items: readonly Item[], test: (item: Item, index: number) => Fit): Fit {
  let fit = Fit.Yes;
  for (let index = 0; index < items.length && fit !== Fit.No; index++)
    fit = Math.min(fit, test(items[index] as Item, index));
  return fit;
}

function bestFit<Item>(items: readonly Item[], test: (item: Item) => Fit): Fit {
  return items.reduce<Fit>((fit, item) => (fit === Fit.Yes ? fit : Math.max(fit, test(item))), Fit.No);
}

const ARRAY_SUPERTYPES = new Set(['Cloneable', 'Serializable']);
const MAX_DEPTH = 6;

/** Tests types against the parameters of one method and changes nothing. Each of its type variables is tried alone. */
export class Compatibility {
  constructor(
    private readonly table: SymbolTable,
    /** The variables that may still become anything within their bounds. */
    readonly free: readonly TypeVariable[],
  ) {}

  assignable(value: Type, to: Type, allowsBoxing: boolean): Fit {
    const from = current(value);
    if (from === VOID) return Fit.No;
    if (from.kind === 'unknown' || to.kind === 'unknown') return Fit.Maybe;
    if (isPrimitive(from)) {
      if (isPrimitive(to)) return fitOf(widens(from, to));
      return allowsBoxing ? this.subtype(boxed(from, this.table), to) : Fit.No;
    }
    if (!isPrimitive(to)) return this.subtype(from, to);
    if (!allowsBoxing) return Fit.No;
    if (from.kind === 'inferred') {
      const known = from.lower.map(current).find(({ kind }) => kind !== 'inferred');
      return known ? this.assignable(known, to, true) : this.subtype(from, boxed(to, this.table));
    }
    const primitive = unboxed(from);
    return fitOf(primitive !== undefined && widens(primitive, to));
  }

  subtype(subtype: Type, supertype: Type, depth = 0): Fit {
    const from = current(subtype);
    const to = current(supertype);
    if (from === to || depth > MAX_DEPTH) return Fit.Yes;
    if (from.kind === 'unknown' || to.kind === 'unknown') return Fit.Maybe;
    if (isPrimitive(from) || isPrimitive(to)) return Fit.No;
    if (current(subtype) === NULL || to.kind === 'inferred' || (to.kind === 'class' && to.symbol.isObject))
      return Fit.Yes;
    if (from.kind === 'inferred') return this.inferredSubtype(from, to, depth + 1);
    if (this.isFree(to)) return worstFit(to.bounds.get(), (bound) => this.subtype(from, erasure(bound), depth + 1));
    if (to.kind === 'intersection') return worstFit(to.parts, (part) => this.subtype(from, part, depth));
    if (to.kind === 'variable' && to.lower && this.subtype(from, to.lower, depth + 1) === Fit.Yes) return Fit.Yes;
    switch (from.kind) {
      case 'variable':
        return bestFit(from.bounds.get(), (bound) => this.subtype(bound, to, depth));
      case 'intersection':
        return bestFit(from.parts, (part) => this.subtype(part, to, depth));
      case 'array':
        if (to.kind === 'array') return this.subtype(from.element, to.element, depth);
        return fitOf(to.kind === 'class' && ARRAY_SUPERTYPES.has(to.symbol.simpleName));
      case 'class':
        return to.kind === 'class' ? this.classSubtype(from, to, depth + 1) : Fit.No;
      default:
        return Fit.Yes;
    }
  }

  /** Whether a lambda or method that takes `accepted` can be given a `parameter`, which may be a free variable. */
  canPass(parameter: Type, accepted: Type): boolean {
    if (parameter.kind === 'array' && accepted.kind === 'array' && this.isFree(parameter.element)) return true;
    return this.isFree(parameter) || this.assignable(parameter, erasure(accepted), true) !== Fit.No;
  }

  private isFree(type: Type): type is TypeVariable & { owner: object } {
    return type.kind === 'variable' && this.free.includes(type);
  }

  private inferredSubtype({ lower, upper }: InferenceVariable, to: Type, depth: number): Fit {
    const known = lower.filter((bound) => current(bound).kind !== 'inferred');
    if (known.length > 0) return worstFit(known, (bound) => this.subtype(bound, to, depth));
    // With nothing below it, the variable can be any type that is under both its bounds and `to`.
    return worstFit(upper, (bound) => {
      const types = [erasure(bound), erasure(to)];
      const [a = UNKNOWN, b = UNKNOWN] = types;
      if (types.some((type) => type.kind === 'class' && type.symbol.isInterface)) return Fit.Yes;
      return a.kind === 'inferred' ? Fit.Yes : Math.max(this.subtype(a, b, depth), this.subtype(b, a, depth));
    });
  }

  private classSubtype(from: ClassType, to: ClassType, depth: number): Fit {
    if (!from.symbol.inheritsFrom(to.symbol)) {
      // A library's class cannot extend one of the project's, nor a final one.
      const isPossible = !to.symbol.reference && !(to.symbol.flags & Flag.Final) && from.symbol.ancestry.get().isOpen;
      return isPossible ? Fit.Maybe : Fit.No;
    }
    if (to.arguments.length === 0) return Fit.Yes;
    const typeArguments = asSuper(hasFreeVariable(from) ? from : capture(from), to.symbol)?.arguments ?? [];
    const fit = worstFit(typeArguments, (argument, index) =>
      this.contains(to.arguments[index] ?? argument, argument, depth),
    );
    return fitOf(fit !== Fit.No);
  }

  /** Errs toward yes: type arguments seldom decide between overloads, whose erasures must differ. */
  private contains(container: Type, typeArgument: Type, depth: number): Fit {
    const argument = current(typeArgument);
    if (argument.kind === 'wildcard' && !argument.upper) return Fit.Yes;
    const upper = argument.kind === 'wildcard' ? (argument.upper ?? UNKNOWN) : argument;
    if (container.kind === 'wildcard') {
      if (container.upper) return this.subtype(upper, container.upper, depth);
      const { lower } = container;
      if (!lower || argument.kind !== 'class') return Fit.Yes;
      return fitOf(this.canPass(lower, argument));
    }
    if (argument.kind === 'class' && container.kind === 'class' && argument.symbol !== container.symbol) return Fit.No;
    return this.isFree(container) || upperBounds(container)[0] === container
      ? this.subtype(upper, container, depth)
      : Fit.Yes;
  }
}
