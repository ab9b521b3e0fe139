import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { Op, type Code, type Pattern } from '../code';
import type { Source } from '../text/source';
import { readLocalClass } from './classes';
import { readExpression } from './expressions';
import { readLocalFunction } from './functions';
import { containment, negated, readAssignment } from './operators';
import { partsOf, readInitialValue } from './properties';
import type { Reading } from './reading';
import { isType, readType } from './written-types';

/** Stands for the subject of a `when`, unless that is a variable. */
const SUBJECT = '<subject>';

export function readStatements(nodes: SyntaxNode[], reading: Reading): Code[] {
  return nodes.map((node) => readExpression(node, reading));
}

/** Reads what declares something or steers the flow. Any other node gives nothing. */
export function readStatement(node: SyntaxNode, reading: Reading): Code | undefined {
  const { source, place } = reading;
  const { line } = source.first(node);
  const read = (index: number): Code => readExpression(childAt(node, index), reading);
  switch (node.kind) {
    case 'block':
    case 'ERROR':
      return [Op.Block, line, readStatements(node.children, reading)];
    case 'property_declaration': {
      const parts = partsOf(node, source);
      return [Op.Local, line, readPattern(parts.variable, source), readInitialValue(parts, reading)];
    }
    case 'assignment':
      return readAssignment(node, reading);
    case 'function_declaration':
      return [Op.Function, line, readLocalFunction(node, reading)];
    case 'class_declaration':
    case 'object_declaration':
    case 'type_alias':
      return [Op.Class, line, readLocalClass(node, reading)];
    case 'if_expression':
    case 'while_statement': {
      const parts = readStatements(node.children, reading);
      const isCondition = (index: number): boolean => index % 2 === 0 && index < parts.length - 1;
      const conditions = parts.filter((_, index) => isCondition(index));
      place.outline.branches += conditions.length;
      return parts.length > 1
        ? [Op.Branches, line, conditions, parts.filter((_, index) => !isCondition(index))]
        : parts[0];
    }
    case 'do_while_statement': {
      place.outline.branches++;
      // The condition sees the variables of the body.
      const parts = node.children.flatMap((part) => (part.kind === 'block' ? part.children : [part]));
      return [Op.Typed, line, 'void', [[Op.Block, line, readStatements(parts, reading)]]];
    }
    case 'for_statement':
      place.outline.branches++;
      return [Op.For, line, readPattern(childAt(node, 0), source), read(1), read(2)];
    case 'when_expression':
      return readWhen(node, reading);
    case 'try_expression':
      return [Op.Try, line, node.children.map((part) => readTryPart(part, reading))];
    case 'return_expression':
      return [
        Op.Return,
        line,
        node.children.length > 0 ? read(0) : null,
        source.first(node).value.replace(/^return$/, ''),
      ];
    case 'throw_expression': {
      const value = read(0);
      const thrown = value[0] === Op.Call && /^\p{Lu}/u.test(value[3]) ? value[3] : undefined;
      if (thrown && !place.outline.throws.includes(thrown)) place.outline.throws.push(thrown);
      return [Op.Jump, line, value];
    }
    default:
      return undefined;
  }
}

export function readPattern(node: SyntaxNode, source: Source): Pattern {
  if (node.kind === 'multi_variable_declaration')
    return ['_', '', node.children.map((part) => readPattern(part, source))];
  return [source.first(node).value, readType(node.children.find(isType), source)];
}

/** A `finally` block is made to end in a jump, since it gives no value. */
function readTryPart(node: SyntaxNode, reading: Reading): Code {
  if (node.kind === 'block') return readExpression(node, reading);
  const block = readExpression(childAt(node, -1), reading);
  if (node.kind !== 'catch_block') return [Op.Jump, 0, block];
  reading.place.outline.branches++;
  const pattern: Pattern = [
    reading.source.first(childAt(node, 0)).value,
    readType(node.children.find(isType), reading.source),
  ];
  return [Op.Block, 0, [[Op.Local, 0, pattern, null], block]];
}

/** As the chain of conditions that it stands for. */
function readWhen(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  const { line } = source.first(node);
  const header = childOf(node, 'when_subject');
  const variable = header && childOf(header, 'variable_declaration');
  const value = header && readExpression(childAt(header, -1), reading);
  const pattern: Pattern = variable ? readPattern(variable, source) : [SUBJECT, ''];
  const subject: Code | undefined = value && (!variable && isVariable(value) ? value : [Op.Name, line, pattern[0]]);
  const conditions: Code[] = [];
  const bodies: Code[] = [];
  for (const entry of node.children.filter(({ kind }) => kind === 'when_entry')) {
    const tests = entry.children.slice(0, -1).filter((test) => source.first(test).text !== 'else');
    const guard = tests.find(({ start }) => source.token(start - 1).text === 'if');
    const options = tests.filter((test) => test !== guard).map((test) => readTest(test, subject, reading));
    const either: Code[] = options.length > 1 ? [[Op.Or, line, options]] : options;
    if (tests.length > 0) conditions.push([Op.And, line, guard ? [...either, readExpression(guard, reading)] : either]);
    if (bodies.length <= conditions.length) bodies.push(readExpression(childAt(entry, -1), reading));
  }
  reading.place.outline.branches += conditions.length;
  // Only a `when` that covers every case can be used as a value.
  if (header && bodies.length === conditions.length) bodies.push([Op.Typed, line, 'null']);
  const branches: Code = [Op.Branches, line, conditions, bodies];
  return value ? [Op.Block, line, [subject === value ? value : [Op.Local, line, pattern, value], branches]] : branches;
}

function readTest(node: SyntaxNode, subject: Code | undefined, reading: Reading): Code {
  const { line, text } = reading.source.first(node);
  if (subject && node.kind === 'type_test') {
    return negated([Op.Is, line, subject, readType(childAt(node, -1), reading.source)], text === '!is');
  }
  if (subject && node.kind === 'range_test')
    return containment(subject, readExpression(childAt(node, -1), reading), line);
  const value = readExpression(node, reading);
  return subject ? [Op.Typed, line, 'boolean', [value]] : value;
}

function isVariable(code: Code): boolean {
  return code[0] === Op.Name || code[0] === Op.This || (code[0] === Op.Select && isVariable(code[2]));
}
