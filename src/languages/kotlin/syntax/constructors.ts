import { CONSTRUCTOR, Flag, type MethodDeclaration, type TypeSyntax } from '../../jvm/declarations';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { Op, Role, type Code, type DelegateCode } from '../code';
import { Trait } from '../declarations';
import { addFunctionBridges } from './bridges';
import { readArguments } from './calls';
import { readExpression } from './expressions';
import { flagsOf } from './flags';
import * as parametersOf from './parameters';
import { readConstructorProperty } from './properties';
import { openPlace, type OpenClass, type Reading } from './reading';
import { readStatements } from './statements';
import { holdsCode } from './summaries';
import { tellingAnnotations, valueOf } from './values';
import { readType } from './written-types';

/** It is a place if anything of it is written: parameters, a call of a superclass, a delegate or an `init` block. */
export function readPrimaryConstructor(node: SyntaxNode, members: SyntaxNode[], owner: OpenClass): void {
  const { source } = owner.file;
  const written = childOf(node, 'primary_constructor');
  const has = (kind: string): boolean => members.some((member) => member.kind === kind);
  if (!written && has('secondary_constructor')) return;
  const parameters = parametersOf.readParameters(written?.children[0], source);
  const calls = supertypesOf(node).filter(
    ({ kind }) => kind === 'constructor_invocation' || kind === 'explicit_delegation',
  );
  const flags = (written ? flagsOf(source.modifiersOf(written), source) : Flag.Public) | Trait.Primary;
  const isNamed = owner.declaration.simpleName !== '';
  if (isNamed && (written || calls.length > 0 || has('anonymous_initializer'))) {
    // The class's own KDoc and annotations tell of its constructor too.
    const name = childOf(node, 'identifier');
    const header = { ...node, end: (calls.at(-1) ?? written ?? name)?.end ?? node.start + 1 };
    const reading = declare(header, written, parameters, flags, owner);
    reading.place.outline.nameLine = source.first(name ?? node).line;
    const body = [...parametersOf.readDefaults(parameters, reading), ...readSupertypeCalls(node, reading)];
    addPart(Role.Header, body, reading, owner);
    reading.place.outline.isTrivial = !body.some((code) =>
      code[0] === Op.Delegate ? code[3].some(holdsCode) : holdsCode(code),
    );
  } else {
    owner.declaration.methods.push([CONSTRUCTOR, flags, [], 'void']);
  }
  for (const parameter of parameters) {
    if (source.first(parameter.node).kind === 'keyword') readConstructorProperty(parameter, owner);
  }
}

export function readSecondaryConstructor(node: SyntaxNode, owner: OpenClass): void {
  const { source } = owner.file;
  const parameters = parametersOf.readParameters(childOf(node, 'function_value_parameters'), source);
  const reading = declare(node, node, parameters, flagsOf(source.modifiersOf(node), source), owner);
  const call = childOf(node, 'constructor_delegation_call');
  const target = call && source.first(call).text === 'this' ? '' : 'super';
  const delegation = readDelegation(call ?? node, target, reading);
  addPart(Role.Header, [...parametersOf.readDefaults(parameters, reading), delegation], reading, owner);
  const statements = readStatements(childOf(node, 'block')?.children ?? [], reading);
  addPart(Role.Body, statements, reading, owner);
  reading.place.outline.isTrivial = statements.length === 0 && !delegation[3].some(holdsCode);
}

export function readInitializerBlock(node: SyntaxNode, owner: OpenClass): void {
  const { line } = owner.file.source.first(node);
  const header = { simpleName: CONSTRUCTOR, kind: 'initializer', signature: 'init { }', nameLine: line };
  const reading = openPlace(node, header, Flag.Private, owner);
  const { key } = reading.place.outline;
  owner.code.parts.push([key, Role.Initializer, -1, line, readStatements(childAt(node, 0).children, reading)]);
  owner.code.blocks.push([key, line]);
}

/** The parameters of an annotation class are its elements, which are methods as they are in Java. */
export function readAnnotationElements(node: SyntaxNode, owner: OpenClass): void {
  const { source } = owner.file;
  for (const parameter of parametersOf.readParameters(childOf(node, 'primary_constructor')?.children[0], source)) {
    const { name, defaultValue } = parameter;
    const nameLine = source.first(parameter.node).line;
    const header = { simpleName: name, kind: 'method', signature: `${name}()`, nameLine, hasBody: false };
    const { key } = openPlace(parameter.node, header, Flag.Public, owner).place.outline;
    const { type, annotations } = parametersOf.detailsOf(parameter, source);
    owner.declaration.methods.push([name, Flag.Public | Flag.Abstract, [], parameter.type, key]);
    readConstructorProperty(parameter, owner);
    owner.details.methods.push({
      key,
      annotations,
      parameters: [],
      returns: type,
      ...(defaultValue && { defaultValue: valueOf(source, defaultValue.start, defaultValue.end) }),
    });
  }
}

/** Each is a type, a call of a constructor or a delegation. */
export function supertypesOf(node: SyntaxNode): SyntaxNode[] {
  // The plain form may add one that has no token of its own.
  const body = childAt(node, -1);
  const specifiers = childOf(node, 'delegation_specifiers')?.children ?? [];
  return specifiers
    .filter(({ start }) => !body.kind.endsWith('body') || start < body.start)
    .map((each) => childAt(each, 0));
}

export function readSupertypeCalls(node: SyntaxNode, reading: Reading): Code[] {
  return supertypesOf(node).flatMap((supertype): Code[] => {
    const type = readType(childAt(supertype, 0), reading.source);
    if (supertype.kind === 'constructor_invocation') return [readDelegation(supertype, type, reading)];
    if (supertype.kind !== 'explicit_delegation') return [];
    return [[Op.Expect, 0, readExpression(childAt(supertype, 1), reading), type]];
  });
}

export function readDelegation(node: SyntaxNode, type: TypeSyntax, reading: Reading): DelegateCode {
  const { values, extras } = readArguments(childOf(node, 'value_arguments')?.children ?? [], reading);
  return [Op.Delegate, reading.source.first(node).line, type, values, extras];
}

function declare(
  extent: SyntaxNode,
  modified: SyntaxNode | undefined,
  parameters: parametersOf.Parameter[],
  written: number,
  owner: OpenClass,
): Reading {
  const { source } = owner.file;
  const { declaration } = owner;
  const flags = written | parametersOf.varargsFlag(parameters) | (declaration.flags & (Trait.Expect | Trait.Actual));
  const header = {
    simpleName: CONSTRUCTOR,
    kind: 'constructor',
    nameLine: source.first(extent).line,
    signature: declaration.simpleName + parametersOf.displayParameters(parameters, source),
    parameterTypes: parametersOf.erasedNames(parameters, source),
  };
  const reading = openPlace(extent, header, flags, owner);
  const { key } = reading.place.outline;
  const types = parameters.map(({ type }) => type);
  const method: MethodDeclaration = [
    CONSTRUCTOR,
    flags,
    types,
    'void',
    key,
    [],
    '',
    { names: parametersOf.namesOf(parameters) },
  ];
  const modifiers = modified && source.modifiersOf(modified);
  if (modifiers) addFunctionBridges(method, modifiers, undefined, owner);
  const hasOnlyDefaults =
    flags & Trait.Primary && parameters.length > 0 && parameters.every(({ defaultValue }) => defaultValue);
  if (hasOnlyDefaults && !declaration.methods.some(([, , each]) => each.length === 0)) {
    declaration.methods.push([CONSTRUCTOR, flags | Trait.Bridge, [], 'void', key]);
  }
  declaration.methods.push(method);
  owner.details.methods.push({
    key,
    annotations: tellingAnnotations(modifiers?.annotations ?? [], source),
    parameters: parameters.map((parameter) => parametersOf.detailsOf(parameter, source)),
    returns: { name: 'void' },
  });
  return reading;
}

function addPart(role: Role, body: Code[], { place: { outline } }: Reading, { code, declaration }: OpenClass): void {
  code.parts.push([outline.key, role, declaration.methods.length - 1, outline.nameLine, body]);
}
