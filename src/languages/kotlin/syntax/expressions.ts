import { NOTED_PREFIXES } from '../../../facts/noted';
import { lastSegment } from '../../jvm/declarations';
import { childAt, type SyntaxNode } from '../../parsing/tree';
import { Op, type Code } from '../code';
import { readAnonymousFunction, readCall, readLambda } from './calls';
import { readAnonymousClass } from './classes';
import { readSupertypeCalls } from './constructors';
import { containment, negated, readBinary, readUnary } from './operators';
import type { Reading } from './reading';
import { readStatement, readStatements } from './statements';
import { readType } from './written-types';

export function readExpression(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  const first = childAt(node, 0);
  const { line, value, text } = source.first(node);
  switch (node.kind) {
    case 'identifier':
      if (text === 'null') return [Op.Typed, line, 'null'];
      if (text === 'true' || text === 'false') return [Op.Typed, line, 'boolean'];
      if (text === 'break' || text === 'continue') return [Op.Jump, line, null];
      return [Op.Name, line, value];
    case 'call_expression':
      return readCall(node, reading);
    case 'navigation_expression': {
      const target = readExpression(first, reading);
      if (source.token(node.end - 2).text === '::') return readReference(target, node, reading);
      noteName(node.end - 1, reading);
      const name = source.token(node.end - 1);
      return [Op.Select, name.line, target, name.value];
    }
    case 'number_literal':
    case 'string_literal':
      return readLiteral(node, reading);
    case 'lambda_literal':
      return readLambda(node, reading);
    case 'anonymous_function':
      return readAnonymousFunction(node, reading);
    case 'binary_expression':
      return readBinary(node, reading);
    case 'unary_expression':
      return readUnary(node, reading);
    case 'parenthesized_expression':
    case 'spread_expression':
      return readExpression(first, reading);
    case 'this_expression':
      return [Op.This, line, value === text ? '' : value];
    case 'super_expression':
      return [Op.Super, line, value === text ? '' : value, readType(node.children[0], source)];
    case 'index_expression':
      return [
        Op.Call,
        source.token(first.end).line,
        readExpression(first, reading),
        'get',
        readStatements(node.children.slice(1), reading),
      ];
    case 'infix_expression':
    case 'range_expression': {
      const operator = source.token(first.end);
      const name =
        node.kind === 'infix_expression' ? operator.value : operator.text === '..' ? 'rangeTo' : 'rangeUntil';
      return [
        Op.Call,
        operator.line,
        readExpression(first, reading),
        name,
        [readExpression(childAt(node, -1), reading)],
      ];
    }
    case 'in_expression':
      return containment(
        readExpression(first, reading),
        readExpression(childAt(node, -1), reading),
        source.token(first.end).line,
      );
    case 'is_expression':
      return negated(
        [Op.Is, line, readExpression(first, reading), readType(childAt(node, -1), source)],
        source.after(first) === '!is',
      );
    case 'as_expression':
      return [
        Op.As,
        line,
        readExpression(first, reading),
        readType(childAt(node, -1), source),
        source.token(first.end + 1).text === '?',
      ];
    case 'callable_reference':
      return readReference(text === '::' ? null : nameOfType(first, reading), node, reading);
    case 'object_literal': {
      const header = readSupertypeCalls(node, reading);
      return [Op.Object, line, readAnonymousClass(node, reading), header];
    }
    default:
      return readStatement(node, reading) ?? [Op.Typed, line, '', readStatements(node.children, reading)];
  }
}

function readReference(target: Code | null, node: SyntaxNode, { source }: Reading): Code {
  const { line, text, value } = source.token(node.end - 1);
  return text === 'class' && target ? [Op.ClassLiteral, line, target] : [Op.Reference, line, target, value];
}

/** The grammar takes any dotted name before `::` for a type. */
function nameOfType(node: SyntaxNode, reading: Reading): Code | null {
  if (node.kind !== 'user_type') return node.children.length > 0 ? nameOfType(childAt(node, 0), reading) : null;
  return node.children.reduce<Code | null>((target, part) => {
    const { line, value } = reading.source.first(part);
    return part.kind !== 'identifier' ? target : target ? [Op.Select, line, target, value] : [Op.Name, line, value];
  }, null);
}

/** A template is one literal, with `{}` for each hole. */
function readLiteral(node: SyntaxNode, reading: Reading): Code {
  const { source, place } = reading;
  const { kind, text, value, line } = source.first(node);
  if (kind !== 'string')
    return [Op.Typed, line, kind === 'number' ? numberType(text) : kind === 'character' ? 'char' : ''];
  const holes = node.children.filter((child) => child.kind === 'interpolation');
  const parts = holes.map((hole) => readExpression(childAt(hole, 0), reading));
  const literal = [value, ...holes.map(({ end }) => source.token(end - 1).value)].join('{}');
  place.outline.literals.push({ text: literal, line });
  return parts.length > 0 ? [Op.Typed, line, 'String', parts] : [Op.Typed, line, 'String'];
}

function numberType(text: string): string {
  if (/[uU]L?$/.test(text)) return text.endsWith('L') ? 'ULong' : 'UInt';
  if (text.endsWith('L') || (Number(text.replaceAll('_', '')) > 2 ** 31 && !/[.eE]/.test(text.replace(/^0x.*/i, ''))))
    return 'long';
  if (/^0[xX]/.test(text)) return 'int';
  return /[fF]$/.test(text) ? 'float' : /[.eE]/.test(text) ? 'double' : 'int';
}

/** Notes a name such as `R.string.title` at its last token. `R` may be imported under another name. */
function noteName(last: number, { source, details, place }: Reading): void {
  if (source.token(last - 3).text !== '.' || source.token(last - 1).text !== '.') return;
  const { value: head, line } = source.token(last - 4);
  const imported = Object.hasOwn(source.header.aliases, head) ? source.header.aliases[head] : undefined;
  const name = `${lastSegment(imported ?? head)}.${source.token(last - 2).value}.${source.token(last).value}`;
  if (!NOTED_PREFIXES.some((prefix) => name.startsWith(prefix)) || source.token(last - 6).text === 'android') return;
  details.notedNames.push({ name, place: place.outline.key, line });
}
