import { Op, type Code } from '../code';
import type { TypeSyntax } from '../../jvm/declarations';
import { isClassDeclaration, readLocalClass } from './classes';
import { matters, readChild, readExpression } from './expressions';
import { readDelegation } from './invocations';
import type { Reading } from './outline-builder';
import { ABSENT, childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { declaredType, erasedName, isType, readType, typesIn, withDimensions } from './written-types';

export function readStatements(parent: SyntaxNode, reading: Reading, into: Code[] = []): Code[] {
  for (const child of parent.children) readStatement(child, reading, into);
  return into;
}

function readStatement(node: SyntaxNode, reading: Reading, into: Code[]): void {
  const { outline } = reading.place;
  switch (node.kind) {
    case 'expression_statement':
    case 'synchronized_statement':
    case 'assert_statement':
    case 'try_statement':
    case 'finally_clause':
    case 'resource_specification':
    case 'switch_block_statement_group':
    case 'ERROR':
      readStatements(node, reading, into);
      break;
    case 'local_variable_declaration':
      readLocals(node, reading, into);
      break;
    case 'if_statement':
    case 'while_statement':
      readConditionals(node, reading, into);
      break;
    case 'do_statement':
      outline.branches++;
      readStatements(node, reading, into);
      break;
    case 'block':
    case 'try_with_resources_statement':
      addScoped(readStatements(node, reading), into);
      break;
    case 'return_statement':
    case 'yield_statement':
      if (node.children.length === 0) break;
      into.push([node.kind === 'return_statement' ? Op.Return : Op.Yield, readChild(node, 0, reading)]);
      break;
    case 'throw_statement':
      noteThrown(childAt(node, 0), reading);
      readStatements(node, reading, into);
      break;
    case 'for_statement':
    case 'catch_clause':
      outline.branches++;
      addScoped(readStatements(node, reading), into);
      break;
    case 'enhanced_for_statement':
      outline.branches++;
      into.push(readForEach(node, reading));
      break;
    case 'catch_formal_parameter': {
      const types = typesIn(childOf(node, 'catch_type'), reading.source);
      into.push([Op.Local, types.length > 1 ? ['|', ...types] : (types[0] ?? ''), reading.source.nameOf(node)]);
      break;
    }
    case 'resource':
      if (node.children.length === 1) readStatements(node, reading, into);
      else into.push(readVariable(declaredType(node, reading.source), node, reading));
      break;
    case 'labeled_statement':
      if (node.children.length > 1) readStatement(childAt(node, 1), reading, into);
      break;
    case 'switch_expression':
      into.push(readSwitch(node, reading, false));
      break;
    case 'switch_label':
      if (node.children.length > 0) outline.branches++;
      into.push([Op.Case, node.children.map((label) => readPattern(label, reading)).filter(matters)]);
      break;
    case 'explicit_constructor_invocation':
      readDelegation(node, reading, into);
      break;
    default: {
      const code: Code = isClassDeclaration(node)
        ? [Op.Class, readLocalClass(node, reading)]
        : readExpression(node, reading);
      if (matters(code)) into.push(code);
    }
  }
}

/** The children are conditions and their branches in turn, and then perhaps a last `else`. */
function readConditionals({ children }: SyntaxNode, reading: Reading, into: Code[]): void {
  // What a condition binds is still in scope after an `else` that leaves.
  const elseLeaves = children.length % 2 === 1 && leaves(children[children.length - 1] ?? ABSENT);
  let target = into;
  children.forEach((child, index) => {
    const isCondition = child.kind === 'parenthesized_expression';
    if (isCondition) reading.place.outline.branches++;
    if (isCondition || index % 2 === 0) target = into;
    if (isCondition && !elseLeaves && bindsWhenTrue(child)) into.push([Op.Block, (target = [])]);
    readStatement(child, reading, target);
  });
}

function leaves(statement: SyntaxNode): boolean {
  if (statement.kind === 'block') return leaves(childAt(statement, -1));
  return /^(return|throw|break|continue|yield)_/.test(statement.kind);
}

function bindsWhenTrue({ kind, children }: SyntaxNode): boolean {
  if (kind === 'instanceof_expression') return children.length > 2 || children[1]?.kind === 'record_pattern';
  if (children.some((operator) => operator.kind === '||')) return false;
  return (kind === 'parenthesized_expression' || kind === 'binary_expression') && children.some(bindsWhenTrue);
}

/** Statements need a block of their own only if they may declare a name. */
function addScoped(statements: Code[], into: Code[]): void {
  if (statements.some(mayDeclare)) into.push([Op.Block, statements]);
  else for (const statement of statements) into.push(statement);
}

function mayDeclare(code: Code): boolean {
  const op = code[0];
  return op === Op.Local || op === Op.Class || op === Op.Match || (op === Op.Test && code[1].some(mayDeclare));
}

function readLocals(node: SyntaxNode, reading: Reading, into: Code[]): void {
  const type = localType(node, reading);
  for (const child of node.children) {
    if (child.kind === 'variable_declarator') into.push(readVariable(type, child, reading));
  }
}

function localType(declaration: SyntaxNode, { source }: Reading): TypeSyntax {
  const type = declaredType(declaration, source);
  return type === 'val' && source.mentionsLombok ? 'var' : type;
}

/** The expression after the `=` of a declarator or a resource. */
export function initializerOf(declarator: SyntaxNode): SyntaxNode | undefined {
  const last = childAt(declarator, -1);
  const name = declarator.children.find(({ kind }) => kind === 'identifier' || kind === 'underscore_pattern');
  return last === name || last.kind === 'dimensions' ? undefined : last;
}

function readVariable(baseType: TypeSyntax, declarator: SyntaxNode, reading: Reading): Code {
  const type = withDimensions(baseType, declarator);
  const name = childOf(declarator, 'underscore_pattern') ? '_' : reading.source.nameOf(declarator);
  const value = initializerOf(declarator);
  return value ? [Op.Local, type, name, readExpression(value, reading)] : [Op.Local, type, name];
}

function readForEach(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  const name = childOf(node, 'underscore_pattern') ? '_' : source.nameOf(node);
  // An empty statement as the body leaves no node.
  const hasBody = /^block$|_statement$|^switch_expression$/.test(childAt(node, -1).kind);
  const values = readChild(node, hasBody ? -2 : -1, reading);
  const body: Code[] = [];
  if (hasBody) readStatement(childAt(node, -1), reading, body);
  return [Op.ForEach, withDimensions(localType(node, reading), node), name, values, body];
}

function noteThrown(value: SyntaxNode, { source, place }: Reading): void {
  if (value.kind !== 'object_creation_expression') return;
  const name = erasedName(declaredType(value, source));
  if (!place.outline.throws.includes(name)) place.outline.throws.push(name);
}

export function readSwitch(node: SyntaxNode, reading: Reading, hasValue: boolean): Code {
  const selector = readChild(node, 0, reading);
  const body: Code[] = [];
  for (const group of (childOf(node, 'switch_block') ?? ABSENT).children) {
    const result = childAt(group, -1);
    if (hasValue && group.kind === 'switch_rule' && result.kind === 'expression_statement') {
      readStatement(childAt(group, 0), reading, body);
      body.push([Op.Yield, readChild(result, 0, reading)]);
    } else {
      readStatements(group, reading, body);
    }
  }
  return [Op.Switch, selector, body];
}

/** Reads a pattern, or a guard or constant of a case label. */
export function readPattern(node: SyntaxNode, reading: Reading): Code {
  const { source } = reading;
  switch (node.kind) {
    case 'pattern':
      return readPattern(childAt(node, 0), reading);
    case 'type_pattern':
    case 'record_pattern_component':
      return [Op.Local, node.children.some(isType) ? declaredType(node, source) : 'var', source.nameOf(node)];
    case 'record_pattern': {
      const components = childAt(node, -1).children.map((component) => readPattern(component, reading));
      return [Op.Deconstruct, readType(childAt(node, 0), source), components];
    }
    case 'guard':
      return [Op.Test, [readChild(node, 0, reading)]];
    default:
      return readExpression(node, reading);
  }
}
