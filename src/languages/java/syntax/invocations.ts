import { LambdaShape, Op, type CallCode, type Code, type NewCode } from '../code';
import { CONSTRUCTOR, type TypeSyntax } from '../../jvm/declarations';
import { readAnonymousClass } from './classes';
import { readChild, readExpression, readReceiver } from './expressions';
import type { Reading } from './outline-builder';
import { readStatements } from './statements';
import { ABSENT, childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { declaredType, erasedName, isType, readParameters, readType, typesIn } from './written-types';

const STATEMENT_EXPRESSIONS = /^(method_invocation|(object_creation|assignment|update)_expression)$/;
const DEFERRED_BY_JAVAC = new Set([
  'method_invocation',
  'lambda_expression',
  'method_reference',
  'parenthesized_expression',
  'ternary_expression',
  'switch_expression',
]);

/**
 * javac numbers anonymous classes as it attributes them: first the arguments whose type needs no target, then
 * whatever `readBetween` stands for, and then the other arguments. Reading in that order gives the same numbers.
 */
function readArguments<Between>(list: SyntaxNode, reading: Reading, readBetween: () => Between): [Code[], Between] {
  reading.place.holdsCode = true;
  const early = list.children.map((node) => (isDeferred(node) ? undefined : readExpression(node, reading)));
  const between = readBetween();
  return [early.map((code, index) => code ?? readChild(list, index, reading)), between];
}

function isDeferred(node: SyntaxNode): boolean {
  return node.kind === 'object_creation_expression' ? hasDiamond(node) : DEFERRED_BY_JAVAC.has(node.kind);
}

function hasDiamond(creation: SyntaxNode): boolean {
  const type = childOf(creation, 'generic_type');
  return type !== undefined && childAt(type, -1).children.length === 0;
}

export function readCall(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  const name = childAt(node, -2);
  const hasReceiver = node.children.length > 2;
  const [values, receiver] = readArguments(childAt(node, -1), reading, () =>
    hasReceiver ? readReceiver(node, reading) : null,
  );
  const line = source.lineAt(name.start);
  const text = source.textOf(name);
  // The grammar is shown a constructor call after other statements as the call of a method.
  if (text === 'this' || text === 'super') return [Op.Delegate, text, line, values];
  const typeArguments = childOf(node, 'type_arguments');
  const code: CallCode = typeArguments
    ? [Op.Call, receiver, text, line, values, typesIn(typeArguments, source)]
    : [Op.Call, receiver, text, line, values];
  reading.builder.notes.call(text, node, code, reading.place);
  return code;
}

export function readCreation(node: SyntaxNode, reading: Reading): Code {
  const first = childAt(node, 0);
  const isQualified = !isType(first) && first.kind !== 'type_arguments' && !first.kind.endsWith('annotation');
  const outer = isQualified ? readExpression(first, reading) : null;
  const type = declaredType(node, reading.source);
  const code = readConstruction(node, type, outer, reading);
  reading.builder.notes.call(erasedName(type), node, code, reading.place);
  return code;
}

/** Reads the arguments and the class body of a `new` expression or an enum constant. */
export function readConstruction(node: SyntaxNode, type: TypeSyntax, outer: Code | null, reading: Reading): NewCode {
  const line = reading.source.lineAt(node.start);
  const body = childOf(node, 'class_body');
  const [values, local] = readArguments(
    childOf(node, 'argument_list') ?? ABSENT,
    reading,
    () => body && readAnonymousClass(body, type, line, reading),
  );
  return local ? [Op.New, type, line, values, outer, local] : [Op.New, type, line, values, outer];
}

/** Reads `this(…)`, `super(…)` or `outer.super(…)`. */
export function readDelegation(node: SyntaxNode, reading: Reading, into: Code[]): void {
  const keyword = childAt(node, -2);
  const first = childAt(node, 0);
  if (first !== keyword && first.kind !== 'type_arguments') into.push(readExpression(first, reading));
  const [values] = readArguments(childAt(node, -1), reading, () => undefined);
  into.push([Op.Delegate, keyword.kind === 'this' ? 'this' : 'super', reading.source.lineAt(node.start), values]);
}

export function readReference(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  reading.place.holdsCode = true;
  const last = childAt(node, -1);
  const name = node.children.length > 1 && last.kind === 'identifier' ? source.textOf(last) : CONSTRUCTOR;
  return [Op.Reference, readReferenceTarget(childAt(node, 0), reading), name, source.lineAt(node.end - 1)];
}

/** The grammar may take `a.b` or `Outer.super` before `::` for a type, though only resolution can tell. */
function readReferenceTarget(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  if (!node.kind.endsWith('type_identifier') && node.kind !== 'field_access') {
    return isType(node) ? [Op.Type, readType(node, source)] : readExpression(node, reading);
  }
  if (node.kind === 'type_identifier') return [Op.Name, source.textOf(node), source.lineAt(node.start)];
  const last = childAt(node, -1);
  if (source.textOf(last) === 'super') return [Op.Super, source.qualifiedNameOf(childAt(node, 0))];
  if (node.kind === 'field_access') return readExpression(node, reading);
  return [Op.Select, readReferenceTarget(childAt(node, 0), reading), source.textOf(last), source.lineAt(last.start)];
}

export function readLambda(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  reading.place.holdsCode = true;
  const head = childAt(node, 0);
  const body = childAt(node, -1);
  const code: Code =
    body.kind === 'block' ? [Op.Block, readStatements(body, reading)] : [Op.Return, readExpression(body, reading)];
  if (head.kind !== 'formal_parameters') {
    const names = (head.kind === 'inferred_parameters' ? head.children : [head]).map((name) => source.textOf(name));
    return [Op.Lambda, names, null, shapeOf(body), code];
  }
  const parameters = readParameters(head, source);
  const types = parameters.map(({ type }) => type);
  return [Op.Lambda, parameters.map(({ name }) => name), types.includes('var') ? null : types, shapeOf(body), code];
}

function shapeOf(body: SyntaxNode): LambdaShape {
  if (body.kind !== 'block') return STATEMENT_EXPRESSIONS.test(body.kind) ? LambdaShape.Either : LambdaShape.Value;
  const exit = firstReturn(body);
  if (exit) return exit.children.length > 0 ? LambdaShape.Value : LambdaShape.Void;
  const last = childAt(body, -1);
  const loopsForever = last.kind === 'while_statement' && childAt(childAt(last, 0), 0).kind === 'true';
  return last.kind === 'throw_statement' || loopsForever ? LambdaShape.Either : LambdaShape.Void;
}

function firstReturn(node: SyntaxNode): SyntaxNode | undefined {
  if (node.kind === 'return_statement') return node;
  if (node.kind === 'lambda_expression' || node.kind === 'class_body') return undefined;
  for (const child of node.children) {
    const found = firstReturn(child);
    if (found) return found;
  }
  return undefined;
}
