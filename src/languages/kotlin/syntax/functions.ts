import type { MethodDetails } from '../../../facts/details';
import { Flag, INFERRED, type MethodDeclaration, type TypeSyntax } from '../../jvm/declarations';
import { writtenType } from '../../jvm/named-types';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { Op, Role, type Code, type LocalClass } from '../code';
import { Trait, type Particulars } from '../declarations';
import type { Source } from '../text/source';
import { addFunctionBridges } from './bridges';
import { readExpression } from './expressions';
import { flagsOf, jvmNameOf } from './flags';
import * as parametersOf from './parameters';
import { openClass, openPlace, type OpenClass, type Reading } from './reading';
import { readStatements } from './statements';
import { isTrivial, summaryOf } from './summaries';
import { isUnknown, tellingAnnotations, valueOf } from './values';
import { erasedName, isType, readJvmType, readType, typeParametersOf } from './written-types';

export function readFunction(node: SyntaxNode, owner: OpenClass): void {
  const { source } = owner.file;
  const { declaration } = owner;
  const identifier = childOf(node, 'identifier') ?? node;
  const { value: name, line } = source.first(identifier);
  const types = node.children.filter(isType);
  const receiver = types.find(({ start }) => start < identifier.start);
  const result = types.find(({ start }) => start > identifier.start);
  const parameters = parametersOf.readParameters(childOf(node, 'function_value_parameters'), source);
  const body = childOf(node, 'function_body');
  const modifiers = source.modifiersOf(node);
  const flags = memberFlags(node, owner, receiver, body !== undefined) | parametersOf.varargsFlag(parameters);
  const jvmName = jvmNameOf(modifiers, source);
  const header = {
    simpleName: name,
    kind: 'method',
    nameLine: line,
    signature: `${receiver ? `${source.textOf(receiver)}.` : ''}${name}${parametersOf.displayParameters(parameters, source)}`,
    parameterTypes: [
      ...(receiver ? [erasedName(readType(receiver, source))] : []),
      ...parametersOf.erasedNames(parameters, source),
    ],
    hasBody: body !== undefined,
    ...(jvmName && { jvmNames: [jvmName] }),
  };
  const reading = openPlace(node, header, flags, owner);
  const { outline } = reading.place;
  const defaults = parametersOf.readDefaults(parameters, reading);
  const statements = readBody(body, reading);
  outline.isTrivial = isTrivial(statements);

  const value = result ? undefined : expressionOf(body, statements);
  const particulars: Particulars = {
    names: parametersOf.namesOf(parameters),
    ...(value && { value: summaryOf(value) }),
  };
  const method: MethodDeclaration = [
    name,
    flags,
    [...(receiver ? [readJvmType(receiver, source)] : []), ...parameters.map(({ type }) => type)],
    value ? INFERRED : resultType(result, source),
    outline.key,
    typeParametersOf(node, source),
    '',
    particulars,
  ];
  owner.code.parts.push([outline.key, Role.Body, declaration.methods.length, line, [...defaults, ...statements]]);
  declaration.methods.push(method);
  addFunctionBridges(method, modifiers, jvmName, owner);

  const annotations = tellingAnnotations(modifiers.annotations, source);
  owner.details.methods.push({
    key: outline.key,
    annotations,
    parameters: parameters.map((parameter) => parametersOf.detailsOf(parameter, source)),
    returns: writtenType(value ? '?' : readType(result, source) || 'void'),
    ...(body && annotations.length > 0 && { returnedValues: returnedValues(childAt(body, 0), source) }),
  });
}

export function readLocalFunction(node: SyntaxNode, reading: Reading): LocalClass {
  const around = { file: reading, enclosing: reading.place, outer: undefined };
  const owner = openClass({ simpleName: '', key: '', flags: 0 }, around);
  owner.typeName = reading.place.outline.typeName;
  readFunction(node, owner);
  return { declaration: owner.declaration, code: owner.code };
}

export function memberFlags(
  node: SyntaxNode,
  owner: OpenClass,
  receiver: SyntaxNode | undefined,
  hasBody: boolean,
): number {
  const { source } = owner.file;
  const around = owner.declaration.flags;
  return (
    flagsOf(source.modifiersOf(node), source) |
    (around & Trait.Expect) |
    (receiver ? Trait.Extension : 0) |
    (around & Flag.Facade ? Flag.Static : 0) |
    (around & Flag.Interface && !hasBody ? Flag.Abstract : 0)
  );
}

/** An expression after `=` is returned. */
export function readBody(body: SyntaxNode | undefined, reading: Reading): Code[] {
  if (!body) return [];
  const content = childAt(body, 0);
  if (reading.source.first(body).text !== '=') return readStatements(content.children, reading);
  return [[Op.Return, 0, readExpression(content, reading), '']];
}

/** The expression of a body that has no block, given what `readBody` made of it. */
export function expressionOf(body: SyntaxNode | undefined, [first]: Code[]): Code | undefined {
  return body && childAt(body, 0).kind !== 'block' && first?.[0] === Op.Return ? (first[2] ?? undefined) : undefined;
}

function resultType(result: SyntaxNode | undefined, source: Source): TypeSyntax {
  const type = readJvmType(result, source);
  return !result || type === 'Unit' ? 'void' : type;
}

function returnedValues(body: SyntaxNode, source: Source): MethodDetails['returnedValues'] {
  const found: NonNullable<MethodDetails['returnedValues']> = [];
  const visit = (node: SyntaxNode, isResult: boolean): void => {
    const { kind, children, start, end } = node;
    if (/^(lambda_literal|anonymous_function|object_literal|(function|class)_declaration)$/.test(kind)) return;
    const value = isResult ? valueOf(source, start, end) : undefined;
    if (value !== undefined && !isUnknown(value)) return void found.push({ value, line: source.first(node).line });
    const passesOn = (index: number): boolean =>
      kind === 'if_expression'
        ? index % 2 === 1 || index === children.length - 1
        : /^(when|try)_expression$/.test(kind) ||
          (/^(when_entry|(catch_)?block)$/.test(kind) && index === children.length - 1);
    children.forEach((child, index) => visit(child, kind === 'return_expression' || (isResult && passesOn(index))));
  };
  visit(body, body.kind !== 'block');
  return found;
}
