import { headOf, lastSegment, type TypeParameterSyntax, type TypeSyntax } from '../../jvm/declarations';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { functionTypeName } from '../declarations';
import type { Source } from '../text/source';

const PRIMITIVE = /^(Int|Long|Boolean|Double|Float|Char|Byte|Short)$/;

export function isType({ kind }: SyntaxNode): boolean {
  return kind.endsWith('_type');
}

/** Without nullability, which never tells two of the JVM's methods apart. Empty if there is no node. */
export function readType(node: SyntaxNode | undefined, source: Source): TypeSyntax {
  switch (node?.kind) {
    case 'user_type': {
      let name = '';
      for (const part of node.children)
        if (part.kind === 'identifier') name += (name && '.') + source.first(part).value;
      const last = childAt(node, -1);
      return last.kind === 'type_arguments' ? [name, ...readTypeArguments(last, source)] : name;
    }
    case 'function_type': {
      const list = childOf(node, 'function_type_parameters');
      const hasReceiver = list !== childAt(node, 0);
      const parts = [...(hasReceiver ? [childAt(node, 0)] : []), ...(list?.children ?? []), childAt(node, -1)];
      return [functionTypeName(parts.length - 1, hasReceiver), ...parts.map((part) => readType(part, source))];
    }
    case 'parameter':
      return readType(childAt(node, -1), source);
    case 'nullable_type':
    case 'non_nullable_type':
    case 'parenthesized_type':
      return readType(childAt(node, 0), source);
    default:
      return '';
  }
}

export function readTypeArguments(list: SyntaxNode, source: Source): TypeSyntax[] {
  // The star that the plain form adds has no token of its own.
  const written = list.children.filter(({ start }) => start > list.start);
  return written.map((projection): TypeSyntax => {
    if (projection.children.length === 0) return ['?'];
    const type = readType(childAt(projection, -1), source);
    return childOf(projection, 'variance_modifier') ? ['super', type] : type;
  });
}

/** The type of a parameter or result, which Java sees as a primitive where it can. */
export function readJvmType(node: SyntaxNode | undefined, source: Source): TypeSyntax {
  const type = readType(node, source);
  return node?.kind === 'user_type' && typeof type === 'string' && PRIMITIVE.test(type) ? type.toLowerCase() : type;
}

/** With the bounds of its `where` clause. */
export function typeParametersOf(declaration: SyntaxNode, source: Source): TypeParameterSyntax[] {
  const parameters = childOf(declaration, 'type_parameters')?.children ?? [];
  const constraints = childOf(declaration, 'type_constraints')?.children ?? [];
  const nameOf = (node: SyntaxNode): string => source.first(childOf(node, 'identifier') ?? node).value;
  return parameters.map((parameter) => [
    nameOf(parameter),
    ...[parameter, ...constraints.filter((constraint) => nameOf(constraint) === nameOf(parameter))]
      .flatMap(({ children }) => children.filter(isType))
      .map((bound) => readType(bound, source)),
  ]);
}

export function erasedName(type: TypeSyntax): string {
  return lastSegment(headOf(type)).replace(/^[-=]>/, 'Function');
}
