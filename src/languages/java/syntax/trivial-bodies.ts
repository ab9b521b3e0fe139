import { childAt, type SyntaxNode } from '../../parsing/tree';

/** Whether a body is one statement that only returns or sets a field, or hands its arguments on. */
export function isTrivialBody(body: SyntaxNode): boolean {
  if (body.children.length !== 1) return false;
  const statement = childAt(body, 0);
  if (statement.kind === 'explicit_constructor_invocation') return handsOn(statement);
  if (statement.kind !== 'return_statement' && statement.kind !== 'expression_statement') return false;
  const value = childAt(statement, 0);
  if (value.kind === 'method_invocation') return isPlain(childAt(value, 0)) && handsOn(value);
  if (value.kind !== 'assignment_expression') return isVariable(value);
  return isVariable(childAt(value, 0)) && childAt(value, 1).kind === '=' && isPlain(childAt(value, 2));
}

function handsOn(call: SyntaxNode): boolean {
  return childAt(call, -1).children.every(isPlain);
}

function isVariable(node: SyntaxNode): boolean {
  return node.kind === 'identifier' || (node.kind === 'field_access' && isPlain(childAt(node, 0)));
}

function isPlain(node: SyntaxNode): boolean {
  return isVariable(node) || /^(this|super|true|false)$|_literal$/.test(node.kind);
}
