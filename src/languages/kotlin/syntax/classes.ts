import type { TypeDetails } from '../../../facts/details';
import type { TypeOutline } from '../../../facts/outline';
import { Flag, type TypeSyntax } from '../../jvm/declarations';
import { writtenType } from '../../jvm/named-types';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { Op, Role, type Code, type LocalClass } from '../code';
import { Trait } from '../declarations';
import { addInstanceField } from './bridges';
import * as constructors from './constructors';
import { flagsOf } from './flags';
import { readFunction } from './functions';
import { addCompanionAliases, addDataMembers, addEnumMembers } from './implicit-members';
import { readProperty } from './properties';
import { openClass, openPlace, type OpenClass, type Reading } from './reading';
import { tellingAnnotations, valueOf } from './values';
import { erasedName, isType, readType, typeParametersOf } from './written-types';

type Surroundings = Pick<OpenClass, 'file' | 'enclosing' | 'outer'>;

export function isClassLike({ kind }: SyntaxNode): boolean {
  return (
    kind === 'class_declaration' ||
    kind === 'object_declaration' ||
    kind === 'companion_object' ||
    kind === 'type_alias'
  );
}

/** Reads a class, an interface, a named object or a type alias. `nameIn` gives its name in the outline. */
export function readClass(node: SyntaxNode, nameIn: (simpleName: string) => string, around: Surroundings): OpenClass {
  const { source } = around.file;
  const identifier = childOf(node, 'identifier');
  const simpleName = identifier ? source.first(identifier).value : 'Companion';
  const modifiers = source.modifiersOf(node);
  const { words } = modifiers;
  const keyword = source.first(node).text;
  const isAlias = keyword === 'typealias';
  const kind =
    keyword === 'interface'
      ? keyword
      : ((['enum', 'annotation'] as const).find((word) => words.includes(word)) ?? 'class');
  const flags =
    flagsOf(modifiers, source) |
    ((around.outer?.declaration.flags ?? 0) & Trait.Expect) |
    (words.includes('inner') || (around.enclosing && !around.outer) ? 0 : Flag.Static) |
    (kind === 'interface' || kind === 'annotation' ? Flag.Interface | Flag.Abstract : 0) |
    (keyword === 'object' ? Trait.Object : isAlias ? Flag.Alias : 0);
  const owner = openClass({ simpleName, key: isAlias ? '' : nameIn(simpleName), flags }, around);
  const { declaration } = owner;
  declaration.typeParameters = typeParametersOf(node, source);
  if (isAlias) {
    declaration.supertypes = [readType(node.children.find(isType), source)];
    return owner;
  }
  owner.details.annotations = tellingAnnotations(modifiers.annotations, source);
  if (keyword === 'object') addInstanceField(owner);
  readBody(node, kind, writtenSupertypes(node, owner), owner);
  if (kind === 'enum') addEnumMembers(declaration);
  if (words.includes('data')) addDataMembers(declaration);
  return owner;
}

export function readLocalClass(node: SyntaxNode, reading: Reading): LocalClass {
  const nameIn = (name: string): string => reading.collector.localClassName(reading.place.outline.typeName, name);
  const { declaration, code } = readClass(node, nameIn, { file: reading, enclosing: reading.place, outer: undefined });
  return { declaration, code };
}

/** Reads an object expression, or the body of an enum's entry, which extends `base`. */
export function readAnonymousClass(node: SyntaxNode, reading: Reading, base?: TypeSyntax): LocalClass {
  const key = reading.collector.localClassName(reading.place.outline.typeName, '');
  const owner = openClass(
    { simpleName: '', key, flags: 0 },
    { file: reading, enclosing: reading.place, outer: undefined },
  );
  readBody(node, 'class', base ? [base] : writtenSupertypes(node, owner), owner);
  return { declaration: owner.declaration, code: owner.code };
}

/** The superclass comes first, wherever it is written. */
function writtenSupertypes(node: SyntaxNode, { file: { source } }: OpenClass): TypeSyntax[] {
  const isCall = ({ kind }: SyntaxNode): number => Number(kind === 'constructor_invocation');
  return constructors
    .supertypesOf(node)
    .sort((a, b) => isCall(b) - isCall(a))
    .map((supertype) => readType(isType(supertype) ? supertype : childAt(supertype, 0), source));
}

function readBody(node: SyntaxNode, kind: TypeOutline['kind'], supertypes: TypeSyntax[], owner: OpenClass): void {
  const body = childAt(node, -1);
  const members = body.kind.endsWith('class_body') ? withoutErrors(body) : [];
  owner.declaration.supertypes = supertypes;
  owner.details.supertypes = supertypes.map(writtenType);
  if (kind === 'annotation') constructors.readAnnotationElements(node, owner);
  else if (kind !== 'interface') constructors.readPrimaryConstructor(node, members, owner);
  for (const member of members) readMember(member, kind === 'enum', owner);
  addCompanionAliases(owner.declaration);
  closeClass(kind, owner.file.source.extentOf(node), owner);
}

/** Puts a class whose members have been read into the outline and the details. */
export function closeClass(
  kind: TypeOutline['kind'],
  { startLine, endLine }: Pick<TypeOutline, 'startLine' | 'endLine'>,
  { file, declaration, details, fields }: OpenClass,
): void {
  const supertypes = declaration.supertypes.map(erasedName);
  file.collector.addType({ name: declaration.key, kind, supertypes, fields, startLine, endLine });
  if (kind === 'annotation' || kind === 'enum' || isAnnotated(details)) file.details.types.push(details);
  else if (details.supertypes.some((type) => type.arguments))
    file.details.types.push({ ...details, fields: [], methods: [] });
}

function isAnnotated(details: TypeDetails): boolean {
  const { fields, methods } = details;
  const annotatable = [details, ...fields, ...methods, ...methods.flatMap(({ parameters }) => parameters)];
  return annotatable.some(({ annotations }) => annotations.length > 0);
}

export function withoutErrors(parent: SyntaxNode): SyntaxNode[] {
  return parent.children.flatMap((node) => (node.kind === 'ERROR' ? withoutErrors(node) : [node]));
}

function readMember(node: SyntaxNode, isInEnum: boolean, owner: OpenClass): void {
  if (node.kind === 'function_declaration') readFunction(node, owner);
  else if (node.kind === 'property_declaration') readProperty(node, owner);
  else if (node.kind === 'anonymous_initializer') constructors.readInitializerBlock(node, owner);
  else if (node.kind === 'secondary_constructor') constructors.readSecondaryConstructor(node, owner);
  else if (node.kind === 'enum_entry' && isInEnum) readEnumEntry(node, owner);
  else if (!isClassLike(node)) owner.file.source.errorLines.push(owner.file.source.first(node).line);
  else {
    const around = { file: owner.file, enclosing: owner.enclosing, outer: owner };
    const { declaration, code } = readClass(node, (name) => `${owner.typeName}.${name}`, around);
    if (declaration.flags & Trait.Companion) owner.declaration.flags |= Trait.HasCompanion;
    owner.declaration.classes.push(declaration);
    owner.code.classes.push(code);
  }
}

function readEnumEntry(node: SyntaxNode, owner: OpenClass): void {
  const { source } = owner.file;
  const { simpleName: enumName, fields } = owner.declaration;
  const { value: name, line } = source.first(node);
  const flags = Flag.Public | Flag.Static | Flag.Final;
  const values = childOf(node, 'value_arguments')?.children ?? [];
  const hasBody = childOf(node, 'class_body') !== undefined;
  fields.push([name, flags, enumName]);
  owner.fields.push(name);
  owner.details.fields.push({
    name,
    type: { name: enumName },
    annotations: tellingAnnotations(source.modifiersOf(node).annotations, source),
    line,
    isStatic: true,
    isFinal: true,
    value: values.map((argument) => valueOf(source, childAt(argument, -1).start, argument.end)),
  });
  if (values.length === 0 && !hasBody) return;
  const reading = openPlace(node, { simpleName: name, kind: 'field', signature: name, nameLine: line }, flags, owner);
  const body: Code[] = [constructors.readDelegation(node, '', reading)];
  if (hasBody) body.push([Op.Object, line, readAnonymousClass(node, reading, enumName), []]);
  reading.place.outline.isTrivial = values.length === 0;
  owner.code.parts.push([reading.place.outline.key, Role.Header, -1, line, body]);
}
