import { lastSegment, type TypeParameterSyntax, type TypeSyntax } from '../../jvm/declarations';
import type { Source } from './source';
import { ABSENT, childAt, childOf, type SyntaxNode } from '../../parsing/tree';

const TYPE_KINDS = new Set([
  'type_identifier',
  'scoped_type_identifier',
  'generic_type',
  'array_type',
  'annotated_type',
  'integral_type',
  'floating_point_type',
  'boolean_type',
  'void_type',
  'wildcard',
]);

export function isType(node: SyntaxNode): boolean {
  return TYPE_KINDS.has(node.kind);
}

export function readType(node: SyntaxNode, source: Source): TypeSyntax {
  switch (node.kind) {
    case 'type_identifier':
    case 'integral_type':
    case 'floating_point_type':
      return source.textOf(node);
    case 'boolean_type':
      return 'boolean';
    case 'void_type':
      return 'void';
    case 'generic_type':
      return [source.qualifiedNameOf(childAt(node, 0)), ...typesIn(childAt(node, -1), source)];
    case 'array_type':
      return withDimensions(readType(childAt(node, 0), source), node);
    case 'annotated_type':
      return readType(childAt(node, -1), source);
    case 'wildcard': {
      const bound = childAt(node, -1);
      return isType(bound) ? [childOf(node, 'super') ? 'super' : 'extends', readType(bound, source)] : ['?'];
    }
    default:
      return source.qualifiedNameOf(node);
  }
}

export function typesIn(node: SyntaxNode | undefined, source: Source): TypeSyntax[] {
  return node ? node.children.filter(isType).map((child) => readType(child, source)) : [];
}

/** The type that a declaration starts with. */
export function declaredType(node: SyntaxNode, source: Source): TypeSyntax {
  return readType(node.children.find(isType) ?? ABSENT, source);
}

/** Applies the brackets among a node's children, which Java also allows after a name. */
export function withDimensions(type: TypeSyntax, node: SyntaxNode): TypeSyntax {
  const dimensions = childOf(node, 'dimensions');
  if (!dimensions) return type;
  return dimensions.children.reduce<TypeSyntax>(
    (element, { kind }) => (kind === '[' ? ['[]', element] : element),
    type,
  );
}

export function typeParametersOf(node: SyntaxNode, source: Source): TypeParameterSyntax[] {
  return (childOf(node, 'type_parameters')?.children ?? []).map((parameter) => [
    source.textOf(childOf(parameter, 'type_identifier') ?? ABSENT),
    ...typesIn(childOf(parameter, 'type_bound'), source),
  ]);
}

export interface Parameter {
  name: string;
  type: TypeSyntax;
  isVarargs: boolean;
  node: SyntaxNode;
}

export function readParameters(list: SyntaxNode | undefined, source: Source): Parameter[] {
  const parameters: Parameter[] = [];
  for (const node of list?.children ?? []) {
    if (node.kind === 'receiver_parameter') continue;
    const isVarargs = node.kind === 'spread_parameter';
    const type = withDimensions(declaredType(node, source), node);
    const name = source.nameOf(isVarargs ? childAt(node, -1) : node);
    // The grammar takes an annotated receiver, `@Ready Cart this`, for an ordinary parameter.
    if (name !== 'this') parameters.push({ name, type: isVarargs ? ['[]', type] : type, isVarargs, node });
  }
  return parameters;
}

export function erasedName(type: TypeSyntax): string {
  if (typeof type === 'string') return lastSegment(type);
  return type[0] === '[]' ? `${erasedName(type[1] ?? '')}[]` : lastSegment(type[0]);
}

export function displayType(type: TypeSyntax): string {
  if (typeof type === 'string') return type;
  const [head, ...parts] = type;
  const inner = parts.map(displayType).join(', ');
  if (head === '[]') return `${inner}[]`;
  if (head === 'extends' || head === 'super') return `? ${head} ${inner}`;
  return head === '?' ? head : `${head}<${inner}>`;
}
