import type { Value } from '../../../facts/details';
import { PLACE_ANNOTATIONS } from '../../../facts/noted';
import { Flag, INFERRED, lastSegment, type MethodDeclaration } from '../../jvm/declarations';
import { writtenType } from '../../jvm/named-types';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { NEW_VALUE, Op, Role, type Code } from '../code';
import { propertyName, Trait } from '../declarations';
import type { Modifiers } from '../text/modifiers';
import type { Source } from '../text/source';
import { addPropertyBridges } from './bridges';
import { readExpression } from './expressions';
import { jvmNameOf } from './flags';
import { expressionOf, memberFlags, readBody } from './functions';
import { detailsOf, type Parameter } from './parameters';
import { openPlace, type OpenClass, type Reading } from './reading';
import { holdsCode, isTrivial, summaryOf } from './summaries';
import { tellingAnnotations, valueOf } from './values';
import { isType, readJvmType, readType, typeParametersOf } from './written-types';

/** The parts of a property's declaration, a local one's too. */
export interface PropertyParts {
  variable: SyntaxNode;
  receiver: SyntaxNode | undefined;
  initializer: SyntaxNode | undefined;
  delegate: SyntaxNode | undefined;
  getter: SyntaxNode | undefined;
  setter: SyntaxNode | undefined;
  isMutable: boolean;
}

export function partsOf(node: SyntaxNode, source: Source): PropertyParts {
  const index = node.children.findIndex(({ kind }) => kind.endsWith('variable_declaration'));
  return {
    variable: childAt(node, index),
    receiver: node.children.find(isType),
    initializer: node.children
      .slice(index + 1)
      .find(({ kind }) => !/^([gs]etter|property_delegate|type_constraints)$/.test(kind)),
    delegate: childOf(node, 'property_delegate')?.children[0],
    getter: childOf(node, 'getter'),
    setter: childOf(node, 'setter'),
    isMutable: source.first(node).text === 'var',
  };
}

/** What a property is first given, by its initializer or by its delegate. */
export function readInitialValue({ initializer, delegate, isMutable }: PropertyParts, reading: Reading): Code | null {
  if (!delegate) return initializer ? readExpression(initializer, reading) : null;
  return [Op.Delegated, reading.source.first(delegate).line, readExpression(delegate, reading), isMutable];
}

export function readProperty(node: SyntaxNode, owner: OpenClass): void {
  const { source } = owner.file;
  const parts = partsOf(node, source);
  const { variable, receiver, initializer, delegate, getter, setter } = parts;
  const { value: name, line } = source.first(variable);
  const modifiers = source.modifiersOf(node);
  const typeNode = variable.children.find(isType) ?? getter?.children.find(isType);
  const hasBody = Boolean(initializer ?? delegate ?? getter ?? setter);
  let flags = memberFlags(node, owner, receiver, hasBody);
  // Whoever reads a property without a body runs the getter of some other declaration.
  const isOnlyDeclared = (flags & (Flag.Abstract | Trait.Expect)) !== 0;
  if (delegate || getter || isOnlyDeclared) flags |= Trait.Getter;
  if (delegate || setter || isOnlyDeclared) flags |= Trait.Setter;
  const jvmNames = [
    jvmNameOf(modifiers, source, 'get') ?? (getter && jvmNameOf(source.modifiersOf(getter), source)),
    jvmNameOf(modifiers, source, 'set') ?? (setter && jvmNameOf(source.modifiersOf(setter), source)),
  ];
  const parameters = receiver ? [readJvmType(receiver, source)] : [];
  const type = typeNode ? readJvmType(typeNode, source) : INFERRED;
  const method: MethodDeclaration = [
    propertyName(name),
    flags,
    parameters,
    type,
    '',
    typeParametersOf(node, source),
    receiver ? '' : name,
  ];

  if (
    hasBody ||
    isOnlyDeclared ||
    modifiers.annotations.some((each) => PLACE_ANNOTATIONS.has(lastSegment(each.name)))
  ) {
    const prefix = `${source.first(node).text} ${receiver ? `${source.textOf(receiver)}.` : ''}`;
    const header = {
      simpleName: name,
      kind: 'field',
      nameLine: line,
      signature: `${prefix}${name}${typeNode ? `: ${source.textOf(typeNode)}` : ''}`,
      hasBody: !isOnlyDeclared,
      ...(jvmNames.some(Boolean) && { jvmNames: jvmNames.filter((each) => each !== undefined) }),
    };
    const reading = openPlace(node, header, flags, owner);
    method[4] = reading.place.outline.key;
    const value = readCode(parts, reading, owner);
    if (!typeNode && value) method[7] = { value: summaryOf(value), isInitialized: Boolean(initializer ?? delegate) };
  }
  const value = initializer && valueOf(source, initializer.start, initializer.end);
  declare(name, method, { modifiers, jvmNames, isMutable: parts.isMutable, value }, owner);
  if (receiver) return;
  const written = [node, getter, setter].flatMap((part) => (part ? source.modifiersOf(part).annotations : []));
  owner.details.fields.push({
    name,
    type: writtenType(readType(typeNode, source) || '?'),
    annotations: tellingAnnotations(written, source),
    line,
    isStatic: (owner.declaration.flags & (Flag.Facade | Trait.Object)) !== 0,
    isFinal: !parts.isMutable,
    ...(value !== undefined && { value }),
  });
}

/** Returns the expression that gives the property its type. */
function readCode(parts: PropertyParts, reading: Reading, owner: OpenClass): Code | undefined {
  const { getter, setter } = parts;
  const { outline } = reading.place;
  const index = owner.declaration.methods.length;
  const add = (role: Role, body: Code[]): unknown =>
    owner.code.parts.push([outline.key, role, index, outline.nameLine, body]);
  const initial = readInitialValue(parts, reading);
  const getterBody = getter && childOf(getter, 'function_body');
  const getting = readBody(getterBody, reading);
  const setting = readBody(setter && childOf(setter, 'function_body'), reading);
  if (initial) add(Role.Initializer, [[Op.Return, 0, initial, '']]);
  if (getter || !initial) add(Role.Body, getting);
  if (setter) {
    const parameter = reading.source.first(childOf(setter, 'identifier') ?? setter).value;
    add(Role.Body, [[Op.Local, 0, [parameter, ''], [Op.Name, 0, NEW_VALUE]], ...setting]);
  }
  const isPlain = [getting, setting].every((body) => body.length === 0 || isTrivial(body));
  outline.isTrivial = outline.hasBody && isPlain && outline.literals.length === 0 && !(initial && holdsCode(initial));
  return initial ?? expressionOf(getterBody, getting);
}

/** A `val` or `var` among the parameters of a primary constructor. */
export function readConstructorProperty(parameter: Parameter, owner: OpenClass): void {
  const { source } = owner.file;
  const { node, name, type, defaultValue } = parameter;
  const modifiers = source.modifiersOf(node);
  const { text: keyword, line } = source.first(node);
  const flags = memberFlags(node, owner, undefined, true);
  const jvmNames = ['get', 'set'].map((target) => jvmNameOf(modifiers, source, target));
  const isMutable = keyword === 'var';
  declare(name, [propertyName(name), flags, [], type, '', [], name], { modifiers, jvmNames, isMutable }, owner);
  owner.details.fields.push({
    ...detailsOf(parameter, source),
    line,
    isStatic: false,
    isFinal: !isMutable,
    ...(defaultValue && { value: valueOf(source, defaultValue.start, defaultValue.end) }),
  });
}

export interface PropertyTraits {
  modifiers: Modifiers;
  /** Of the getter and the setter. */
  jvmNames: (string | undefined)[];
  isMutable: boolean;
  value?: Value | undefined;
}

function declare(name: string, method: MethodDeclaration, traits: PropertyTraits, owner: OpenClass): void {
  owner.declaration.methods.push(method);
  if (!(method[1] & Trait.Extension)) owner.fields.push(name);
  addPropertyBridges(name, method, traits, owner);
}
