import { UNKNOWN_VALUE, type Annotation, type Value } from '../../../facts/details';
import { SILENT_ANNOTATIONS } from '../../../facts/noted';
import { lastSegment } from '../../jvm/declarations';
import { writtenType } from '../../jvm/named-types';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import type { Source } from './source';
import { stringValue } from './string-literals';
import { declaredType } from './written-types';

/** What can be told of an expression's value from its syntax alone. */
export function readValue(node: SyntaxNode, source: Source): Value {
  const readAll = (nodes: SyntaxNode[]): Value[] => nodes.map((part) => readValue(part, source));
  switch (node.kind) {
    case 'string_literal':
    case 'character_literal':
      return stringValue(source.textOf(node));
    case 'true':
    case 'false':
      return node.kind === 'true';
    case 'identifier':
    case 'field_access':
      return isName(node) ? { kind: 'name', name: source.qualifiedNameOf(node) } : UNKNOWN_VALUE;
    case 'parenthesized_expression':
    case 'cast_expression':
      return readValue(childAt(node, -1), source);
    case 'binary_expression': {
      const isSum = node.children.every(({ kind }, index) => index % 2 === 0 || kind === '+');
      return isSum ? { kind: 'sum', parts: readAll(node.children.filter(({ kind }) => kind !== '+')) } : UNKNOWN_VALUE;
    }
    case 'unary_expression': {
      const operand = readValue(childAt(node, 1), source);
      return typeof operand === 'number' && childAt(node, 0).kind === '-' ? -operand : UNKNOWN_VALUE;
    }
    case 'class_literal':
      return { kind: 'class', type: writtenType(declaredType(node, source)) };
    case 'array_creation_expression':
      return readValue(childAt(node, -1), source);
    case 'array_initializer':
    case 'element_value_array_initializer':
      return readAll(node.children);
    case 'annotation':
    case 'marker_annotation':
      return { kind: 'annotation', annotation: readAnnotation(node, source) };
    default:
      return /(integer|point)_literal$/.test(node.kind) ? numberValue(source.textOf(node)) : UNKNOWN_VALUE;
  }
}

function isName(node: SyntaxNode): boolean {
  return node.kind === 'identifier' || (node.kind === 'field_access' && node.children.every(isName));
}

function numberValue(literal: string): Value {
  const digits = literal.replaceAll('_', '').replace(/^0x/i.test(literal) ? /l$/i : /[lfd]$/i, '');
  const number = Number(digits.replace(/^0(?=[0-7]+$)/, '0o'));
  return Number.isFinite(number) ? number : UNKNOWN_VALUE;
}

/** The annotations of a declaration that say something to a framework. */
export function tellingAnnotations(declaration: SyntaxNode, source: Source): SyntaxNode[] {
  return (childOf(declaration, 'modifiers')?.children ?? []).filter(
    (node) =>
      node.kind.endsWith('annotation') &&
      !SILENT_ANNOTATIONS.has(lastSegment(source.qualifiedNameOf(childAt(node, 0)))),
  );
}

export function readAnnotations(declaration: SyntaxNode, source: Source): Annotation[] {
  return tellingAnnotations(declaration, source).map((node) => readAnnotation(node, source));
}

function readAnnotation(node: SyntaxNode, source: Source): Annotation {
  const elements = (childOf(node, 'annotation_argument_list')?.children ?? []).map((element): [string, Value] =>
    element.kind === 'element_value_pair'
      ? [source.nameOf(element), readValue(childAt(element, -1), source)]
      : ['value', readValue(element, source)],
  );
  const type = { name: source.qualifiedNameOf(childAt(node, 0)) };
  return { type, arguments: Object.fromEntries(elements), line: source.lineAt(node.start) };
}
