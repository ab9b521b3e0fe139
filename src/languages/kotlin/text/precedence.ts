import { childAt, type SyntaxNode } from '../../parsing/tree';

const POSTFIX = new Set(['call_expression', 'navigation_expression', 'index_expression', 'unary_expression']);
const ENDS_IN_OPERAND = new Set([
  'binary_expression',
  'infix_expression',
  'range_expression',
  'in_expression',
  'spread_expression',
]);

/**
 * Turns a tree's offsets into indexes of tokens, and mends its shape: the grammar reads `!a.b()` as `(!a).b()`, and
 * sometimes `a + f<T>()` as `(a + f)<T>()`.
 */
export function withTruePrecedence(node: SyntaxNode, tokenAt: (offset: number) => number): SyntaxNode {
  const { children, start, end } = node;
  node.start = tokenAt(start);
  node.end = tokenAt(Math.max(start, end - 1)) + 1;
  for (let index = 0; index < children.length; index++) {
    children[index] = withTruePrecedence(childAt(node, index), tokenAt);
  }
  return children.length > 0 && POSTFIX.has(node.kind) && !isPrefixed(node) ? sunk(node) : node;
}

function isPrefixed(node: SyntaxNode): boolean {
  return node.kind === 'unary_expression' && node.start < childAt(node, 0).start;
}

/** Applies a postfix operation to the last operand of what it was applied to. */
function sunk(postfix: SyntaxNode): SyntaxNode {
  const operation = childAt(postfix, 0);
  if (!isPrefixed(operation) && !ENDS_IN_OPERAND.has(operation.kind)) return postfix;
  const operand = childAt(operation, -1);
  postfix.children[0] = operand;
  postfix.start = operand.start;
  operation.children.splice(-1, 1, sunk(postfix));
  operation.end = postfix.end;
  return operation;
}
