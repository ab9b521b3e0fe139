import { memberType, upperBounds } from '../../jvm/types/hierarchy';
import { erasure } from '../../jvm/types/substitution';
import { classType, UNKNOWN, type ClassType, type Type } from '../../jvm/types/type';

/** What a lambda takes and gives when it implements an interface. */
export interface FunctionType {
  parameters: Type[];
  returns: Type;
}

export function functionTypeOf(target: Type): FunctionType | undefined {
  for (const bound of upperBounds(target)) {
    const method = bound.kind === 'class' ? bound.symbol.functionalMethod.get() : undefined;
    if (bound.kind !== 'class' || !method) continue;
    const site = withoutWildcards(bound);
    const viewed = (declared: Type): Type => memberType(declared, method.owner, site);
    return { parameters: method.parameters.map(viewed), returns: viewed(method.returns) };
  }
  return undefined;
}

/** A lambda for a `Function<? super A, ? extends B>` is a `Function<A, B>`. */
function withoutWildcards(type: ClassType): ClassType {
  const typeArguments = type.arguments.map((argument, index) =>
    argument.kind === 'wildcard'
      ? (argument.lower ?? argument.upper ?? erasure(type.symbol.typeParameters[index] ?? UNKNOWN))
      : argument,
  );
  return classType(type.symbol, typeArguments, type.outer);
}
