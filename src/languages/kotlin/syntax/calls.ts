import type { NotedArgument } from '../../../facts/details';
import { NOTED_CALLS } from '../../../facts/noted';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { Op, Passed, type CallExtras, type Code, type LambdaCode } from '../code';
import type { Source } from '../text/source';
import { readExpression } from './expressions';
import { expressionOf, readBody } from './functions';
import { readParameters } from './parameters';
import type { Reading } from './reading';
import { readPattern, readStatements } from './statements';
import { trimmed, valueOf } from './values';
import { isType, readType, readTypeArguments } from './written-types';

export function readCall(outermost: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  const lambda = childOf(outermost, 'annotated_lambda');
  const inner = childAt(outermost, 0);
  // The grammar takes `f(a) { }` for two calls.
  const isSplit =
    lambda &&
    outermost.children.length === 2 &&
    inner.kind === 'call_expression' &&
    !childOf(inner, 'annotated_lambda');
  const node = isSplit ? inner : outermost;
  const calleeNode = childAt(node, 0);
  const callee = readExpression(calleeNode, reading);
  const isNamed = calleeNode.kind === 'identifier' || calleeNode.kind === 'navigation_expression';
  const [target, name]: [Code | null, string] =
    isNamed && callee[0] === Op.Name
      ? [null, callee[2]]
      : isNamed && callee[0] === Op.Select
        ? [callee[2], callee[3]]
        : [callee, 'invoke'];
  const receiver = target && childAt(calleeNode, 0);
  const literal =
    target?.[0] === Op.Typed && target[2] === 'String' ? reading.place.outline.literals.at(-1) : undefined;
  if (literal) literal.text = trimmed(literal.text, name);

  const nodes = [...(childOf(node, 'value_arguments')?.children ?? []), ...(lambda ? [lambda] : [])];
  const { values, extras = {} } = readArguments(nodes, reading);
  for (const value of values) if (value[0] === Op.Lambda) value[4] ||= name;
  const typeArguments = childOf(node, 'type_arguments');
  if (typeArguments) extras.typeArguments = readTypeArguments(typeArguments, source);
  const need = NOTED_CALLS.get(name);
  if (need && (need !== 'with-function' || values.some(([op]) => op === Op.Lambda || op === Op.Reference))) {
    extras.noted = nodes.map((argument, index) => notedArgument(childAt(argument, -1), extras.passed?.[index], source));
    if (receiver) extras.receiverValue = valueOf(source, receiver.start, receiver.end);
  }
  const line = source.token(calleeNode.end - 1).line;
  const hasExtras = extras.passed ?? extras.typeArguments ?? extras.noted;
  return hasExtras ? [Op.Call, line, target, name, values, extras] : [Op.Call, line, target, name, values];
}

/** `nodes` are the arguments in parentheses, and the lambda after them. */
export function readArguments(nodes: SyntaxNode[], reading: Reading): { values: Code[]; extras?: CallExtras } {
  const values = nodes.map((node) => readExpression(childAt(node, -1), reading));
  const passed = nodes.map((node) => {
    if (node.kind === 'annotated_lambda') return Passed.Trailing;
    const { text, value } = reading.source.first(node);
    return node.children.length > 1 ? value : text === '*' ? Passed.Spread : '';
  });
  return passed.some(Boolean) ? { values, extras: { passed } } : { values };
}

function notedArgument(node: SyntaxNode, passed: string | undefined, source: Source): NotedArgument {
  const { startLine, endLine } = source.extentOf(node);
  const isLambda = node.kind === 'lambda_literal' || node.kind === 'anonymous_function';
  return {
    ...(passed && passed !== Passed.Trailing && passed !== Passed.Spread && { name: passed }),
    value: valueOf(source, node.start, node.end),
    ...(isLambda && { lambda: { startLine, endLine } }),
  };
}

export function readLambda(node: SyntaxNode, reading: Reading): LambdaCode {
  const { source } = reading;
  const list = childOf(node, 'lambda_parameters');
  const parameters =
    list?.children.map((each) => readPattern(each, source)) ?? (source.token(node.start + 1).text === '->' ? [] : null);
  const body = readStatements(node.children.slice(list ? 1 : 0), reading);
  return [Op.Lambda, source.first(node).line, parameters, body, source.modifiersOf(node).label];
}

export function readAnonymousFunction(node: SyntaxNode, reading: Reading): LambdaCode {
  const { source } = reading;
  const list = childOf(node, 'function_value_parameters');
  const bodyNode = childOf(node, 'function_body');
  const statements = readBody(bodyNode, reading);
  const result = node.children.find((child) => isType(child) && child.start > (list?.start ?? 0));
  const value: Code = expressionOf(bodyNode, statements) ?? [
    Op.Typed,
    0,
    readType(result, source) || 'void',
    [[Op.Block, 0, statements]],
  ];
  return [
    Op.Lambda,
    source.first(node).line,
    readParameters(list, source).map(({ name, type }) => [name, type]),
    [value],
    '',
  ];
}
