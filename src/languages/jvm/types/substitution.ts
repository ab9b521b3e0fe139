import { arrayOf, classType, current, isRaw, UNKNOWN, wildcard } from './type';
import type { ClassType, InferenceVariable, Type, TypeVariable } from './type';

export type Replacement = (variable: TypeVariable | InferenceVariable) => Type;

/** Replaces each variable in a type. What holds none is returned as it is. */
export function substitute(original: Type, replace: Replacement): Type {
  const type = current(original);
  switch (type.kind) {
    case 'variable':
    case 'inferred':
      return replace(type);
    case 'class':
      return substituteInClass(type, replace);
    case 'array': {
      const element = substitute(type.element, replace);
      return element === type.element ? type : arrayOf(element);
    }
    case 'wildcard': {
      const upper = type.upper && substitute(type.upper, replace);
      const lower = type.lower && substitute(type.lower, replace);
      return upper === type.upper && lower === type.lower ? type : wildcard(upper, lower);
    }
    case 'intersection':
      return { kind: 'intersection', parts: type.parts.map((part) => substitute(part, replace)) };
    default:
      return type;
  }
}

function substituteInClass(type: ClassType, replace: Replacement): ClassType {
  if (type.arguments.length === 0 && !type.outer) return type;
  const typeArguments = type.arguments.map((argument) => substitute(argument, replace));
  return classType(type.symbol, typeArguments, type.outer && substituteInClass(type.outer, replace));
}

/** Puts the arguments of `site` in place of the parameters of its class and of the classes around that. */
export function argumentsOf(site: ClassType): Replacement {
  return (variable) => {
    for (let type: ClassType | undefined = site; type && variable.kind === 'variable'; type = type.outer) {
      if (variable.owner === type.symbol) return type.arguments[variable.index] ?? erasure(variable);
    }
    return variable;
  };
}

/** A supertype of the class of `site`, with the arguments of `site`. */
export function asSeenFrom(supertype: ClassType, site: ClassType): ClassType {
  if (site === site.symbol.thisType) return supertype;
  return isRaw(site) ? supertype.symbol.rawType : substituteInClass(supertype, argumentsOf(site));
}

/** `replace` gets a say on each type variable before its bound is taken. */
export function erasure(original: Type, replace?: Replacement): Type {
  const type = current(original);
  switch (type.kind) {
    case 'class':
      return type.symbol.rawType;
    case 'array':
      return arrayOf(erasure(type.element, replace));
    case 'variable': {
      const replaced = replace?.(type) ?? type;
      return replaced === type ? erasure(type.bounds.get()[0] ?? UNKNOWN, replace) : erasure(replaced);
    }
    case 'wildcard':
      return erasure(type.upper ?? UNKNOWN, replace);
    case 'intersection':
      return erasure(type.parts[0] ?? UNKNOWN, replace);
    default:
      return type;
  }
}

/** Whether a type mentions an inference variable that has no instance and passes `test`. */
export function hasFreeVariable(original: Type, test?: (variable: InferenceVariable) => boolean): boolean {
  const type = current(original);
  switch (type.kind) {
    case 'inferred':
      return test?.(type) ?? true;
    case 'class':
      for (const argument of type.arguments) if (hasFreeVariable(argument, test)) return true;
      return type.outer !== undefined && hasFreeVariable(type.outer, test);
    case 'array':
      return hasFreeVariable(type.element, test);
    case 'wildcard':
      return hasFreeVariable(type.upper ?? type.lower ?? UNKNOWN, test);
    case 'intersection':
      return type.parts.some((part) => hasFreeVariable(part, test));
    default:
      return false;
  }
}

export function freeVariablesOf(types: readonly Type[]): InferenceVariable[] {
  const found: InferenceVariable[] = [];
  const collect = (variable: InferenceVariable): boolean => {
    found.push(variable);
    return false;
  };
  for (const type of types) hasFreeVariable(type, collect);
  return found;
}
