import { Op, type Code } from '../code';
import type { TypeSyntax } from '../../jvm/declarations';
import { readCall, readCreation, readLambda, readReference } from './invocations';
import type { Reading } from './outline-builder';
import { readPattern, readSwitch } from './statements';
import { stringValue } from './string-literals';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { declaredType, typesIn, withDimensions } from './written-types';

const TESTS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);
const SHIFTS = new Set(['<<', '>>', '>>>']);

export function readExpression(node: SyntaxNode, reading: Reading): Code {
  const { source, place } = reading;
  switch (node.kind) {
    case 'identifier':
      return [Op.Name, source.textOf(node), source.lineAt(node.start)];
    case 'method_invocation':
      return readCall(node, reading);
    case 'string_literal':
      place.outline.literals.push({ text: stringValue(source.textOf(node)), line: source.lineAt(node.start) });
      return [Op.Typed, 'java.lang.String'];
    case 'binary_expression':
      return readOperators(node, reading);
    case 'parenthesized_expression':
      return readChild(node, 0, reading);
    case 'field_access':
      return readFieldAccess(node, reading);
    case 'this':
      return [Op.This];
    case 'super':
      return [Op.Super];
    case 'assignment_expression': {
      const target = readChild(node, 0, reading);
      const value = readChild(node, 2, reading);
      return childAt(node, 1).kind === '=' ? [Op.Assign, target, value] : [Op.Assign, target, value, 1];
    }
    case 'update_expression':
      return [Op.Assign, readChild(node, 0, reading), [Op.Typed, 'int'], 1];
    case 'unary_expression':
      return [childAt(node, 0).kind === '!' ? Op.Test : Op.Arithmetic, [readChild(node, 1, reading)]];
    case 'object_creation_expression':
      return readCreation(node, reading);
    case 'array_access':
      return [Op.Index, readChild(node, 0, reading), readChild(node, 1, reading)];
    case 'cast_expression': {
      const types = typesIn(node, source);
      return [Op.Cast, types.length > 1 ? ['&', ...types] : (types[0] ?? ''), readChild(node, -1, reading)];
    }
    case 'ternary_expression':
      place.outline.branches++;
      return [Op.Conditional, readChild(node, 0, reading), readChild(node, 1, reading), readChild(node, 2, reading)];
    case 'instanceof_expression':
      return readInstanceOf(node, reading);
    case 'lambda_expression':
      return readLambda(node, reading);
    case 'method_reference':
      return readReference(node, reading);
    case 'array_creation_expression':
      return readArrayCreation(node, reading);
    case 'array_initializer':
      return [Op.Array, null, readElements(node, reading)];
    case 'switch_expression':
      return readSwitch(node, reading, true);
    case 'class_literal':
      return [Op.Typed, ['java.lang.Class', declaredType(node, source)]];
    default:
      return [Op.Typed, literalType(node, reading)];
  }
}

export function readChild(node: SyntaxNode, index: number, reading: Reading): Code {
  return readExpression(childAt(node, index), reading);
}

function literalType({ kind, end }: SyntaxNode, { source }: Reading): string {
  if (kind === 'null_literal') return 'null';
  if (kind === 'true' || kind === 'false') return 'boolean';
  if (kind === 'character_literal') return 'char';
  const suffix = source.text.charAt(end - 1);
  if (kind.endsWith('integer_literal')) return suffix === 'L' || suffix === 'l' ? 'long' : 'int';
  if (kind.endsWith('point_literal')) return suffix === 'F' || suffix === 'f' ? 'float' : 'double';
  return '';
}

/** Whether code can lead to an edge or declare a name. A lone literal cannot. */
export function matters(code: Code): boolean {
  return code[0] !== Op.Typed && code[0] !== Op.This;
}

/** The children are operands and operators in turn, applied from the left. */
function readOperators(node: SyntaxNode, reading: Reading): Code {
  const operands = [readChild(node, 0, reading)];
  let isTest = false;
  for (let index = 1; index < node.children.length; index += 2) {
    const operator = childAt(node, index).kind;
    const operand = readChild(node, index + 1, reading);
    if (operator === '&&' || operator === '||') reading.place.outline.branches++;
    isTest ||= TESTS.has(operator);
    // The distance of a shift has no say in the type of the result, and neither has a block.
    if (!SHIFTS.has(operator)) operands.push(operand);
    else if (matters(operand)) operands.push([Op.Block, [operand]]);
  }
  return isTest ? [Op.Test, operands.filter(matters)] : [Op.Arithmetic, operands];
}

function readFieldAccess(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  const field = childAt(node, -1);
  if (field.kind === 'this') return [Op.This, source.qualifiedNameOf(childAt(node, 0))];
  reading.builder.notes.fieldAccess(node, reading.place);
  return [Op.Select, readReceiver(node, reading), source.textOf(field), source.lineAt(field.start)];
}

/** What stands before the dot of a call or a field access. */
export function readReceiver(node: SyntaxNode, reading: Reading): Code {
  return childAt(node, 1).kind === 'super'
    ? [Op.Super, reading.source.qualifiedNameOf(childAt(node, 0))]
    : readChild(node, 0, reading);
}

function readInstanceOf(node: SyntaxNode, reading: Reading): Code {
  const value = readChild(node, 0, reading);
  const last = childAt(node, -1);
  if (last.kind === 'record_pattern') return [Op.Match, value, readPattern(last, reading)];
  if (last.kind !== 'identifier') return [Op.Test, [value]];
  return [Op.Match, value, [Op.Local, declaredType(node, reading.source), reading.source.textOf(last)]];
}

function readArrayCreation(node: SyntaxNode, reading: Reading): Code {
  const sizes = node.children.filter(({ kind }) => kind === 'dimensions_expr');
  const element = withDimensions(declaredType(node, reading.source), node);
  const type = sizes.reduce<TypeSyntax>((inner) => ['[]', inner], element);
  const initializer = childOf(node, 'array_initializer');
  if (initializer) return [Op.Array, type, readElements(initializer, reading)];
  return [Op.Array, type, sizes.map((size) => readChild(size, -1, reading)).filter(matters)];
}

function readElements(initializer: SyntaxNode, reading: Reading): Code[] {
  return initializer.children.map((element) => readExpression(element, reading)).filter(matters);
}
