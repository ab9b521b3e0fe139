import { childAt, type SyntaxNode } from '../../parsing/tree';
import { Op, type Code } from '../code';
import { readExpression } from './expressions';
import type { Reading } from './reading';

const ARITHMETIC: Record<string, string> = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'div', '%': 'rem' };
const PREFIX: Record<string, string> = { '+': 'unaryPlus', '-': 'unaryMinus' };
const SHORT_CIRCUITS: Record<string, Op.And | Op.Or | Op.Elvis> = { '&&': Op.And, '||': Op.Or, '?:': Op.Elvis };

/** The operands of a chain are the children of one node, and apply from the left. */
export function readBinary(node: SyntaxNode, reading: Reading): Code {
  let left = readExpression(childAt(node, 0), reading);
  for (let index = 1; index < node.children.length; index++) {
    const { text, line } = reading.source.token(childAt(node, index - 1).end);
    const right = readExpression(childAt(node, index), reading);
    const [op, name] = [SHORT_CIRCUITS[text], ARITHMETIC[text]];
    if (op) {
      reading.place.outline.branches++;
      if (index > 1 && left[0] === op) left[2].push(right);
      else left = [op, line, [left, right]];
    } else if (name && index > 1 && left[0] === Op.Operation) {
      left[2].push(right);
      left[3].push(name);
    } else if (name) left = [Op.Operation, line, [left, right], [name]];
    else if (text === '==' || text === '!=') left = negated([Op.Equals, line, [left, right]], text === '!=');
    else if (text === '===' || text === '!==') left = [Op.Typed, line, 'boolean', [left, right]];
    else left = [Op.Typed, line, 'boolean', [[Op.Call, line, left, 'compareTo', [right]]]];
  }
  return left;
}

export function readUnary(node: SyntaxNode, reading: Reading): Code {
  const operand = childAt(node, 0);
  const { text, line } = reading.source.token(node.start < operand.start ? node.start : operand.end);
  const value = readExpression(operand, reading);
  if (text === '++' || text === '--') return [Op.Assign, line, value, null, text === '++' ? 'inc' : 'dec'];
  const name = PREFIX[text];
  if (name && value[0] !== Op.Typed) return [Op.Call, line, value, name, []];
  return negated(value, text === '!');
}

export function readAssignment(node: SyntaxNode, reading: Reading): Code {
  const { text, line } = reading.source.token(childAt(node, 0).end);
  const [target, value] = [readExpression(childAt(node, 0), reading), readExpression(childAt(node, 1), reading)];
  const operator = ARITHMETIC[text.charAt(0)];
  return operator ? [Op.Assign, line, target, value, operator] : [Op.Assign, line, target, value];
}

export function negated(code: Code, isNegated: boolean): Code {
  return isNegated ? [Op.Not, code[1], code] : code;
}

export function containment(element: Code, container: Code, line: number): Code {
  return [Op.Typed, line, 'boolean', [[Op.Call, line, container, 'contains', [element]]]];
}
