import type { LocalClass } from '../code';
import { Flag, type ClassDeclaration, type TypeSyntax } from '../../jvm/declarations';
import type { TypeOutline } from '../../../facts/outline';
import { readTypeDetails } from './details';
import { addImplicitMembers } from './implicit-members';
import { addLombokMembers } from './lombok';
import { readEnumConstant, readFields, readInitializerBlock, readMethod, type OpenClass } from './members';
import { annotationsOf, flagsOf } from './modifiers';
import type { Reading } from './outline-builder';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { erasedName, readParameters, typeParametersOf, typesIn } from './written-types';

type Surroundings = Pick<OpenClass, 'source' | 'builder' | 'enclosing'>;

const CLASS_KINDS = new Map<string, TypeOutline['kind']>([
  ['class_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
  ['record_declaration', 'record'],
  ['annotation_type_declaration', 'annotation'],
]);

const IMPLIED_FLAGS: Record<TypeOutline['kind'], number> = {
  class: 0,
  interface: Flag.Static | Flag.Interface | Flag.Abstract,
  annotation: Flag.Static | Flag.Interface | Flag.Abstract,
  enum: Flag.Static,
  record: Flag.Static | Flag.Final,
};

export function isClassDeclaration(node: SyntaxNode): boolean {
  return CLASS_KINDS.has(node.kind);
}

export function readClass(node: SyntaxNode, simpleName: string, key: string, around: Surroundings): LocalClass {
  const { source } = around;
  const kind = CLASS_KINDS.get(node.kind) ?? 'class';
  const interfaces = childOf(node, 'super_interfaces') ?? childOf(node, 'extends_interfaces');
  const supertypes = [
    ...typesIn(childOf(node, 'superclass'), source),
    ...typesIn(interfaces && childAt(interfaces, 0), source),
  ];
  const flags = flagsOf(node) | IMPLIED_FLAGS[kind];
  const owner = openClass(kind, { simpleName, key, flags, supertypes }, around);
  owner.declaration.typeParameters = typeParametersOf(node, source);
  if (childOf(node, 'superclass')) owner.superclass = supertypes[0];
  owner.components = readParameters(childOf(node, 'formal_parameters'), source);
  for (const { name, type } of owner.components) owner.declaration.fields.push([name, Flag.Private | Flag.Final, type]);
  readBody(childAt(node, -1), owner, source.lineAt(node.start), node.end);
  addDetails(node, owner);
  addLombokMembers(owner, annotationsOf(node, source));
  addImplicitMembers(owner);
  return [owner.declaration, owner.code];
}

export function readLocalClass(node: SyntaxNode, { source, builder, place }: Reading): LocalClass {
  const simpleName = source.nameOf(node);
  const key = builder.localClassName(place.outline.typeName, simpleName);
  return readClass(node, simpleName, key, { source, builder, enclosing: place });
}

export function readAnonymousClass(body: SyntaxNode, base: TypeSyntax, line: number, reading: Reading): LocalClass {
  const { source, builder, place } = reading;
  const key = builder.localClassName(place.outline.typeName, '');
  const header = { simpleName: '', key, flags: 0, supertypes: [base] };
  const owner = openClass('class', header, { source, builder, enclosing: place });
  readBody(body, owner, line, body.end);
  addDetails(undefined, owner);
  return [owner.declaration, owner.code];
}

function openClass(
  kind: TypeOutline['kind'],
  header: Pick<ClassDeclaration, 'simpleName' | 'key' | 'flags' | 'supertypes'>,
  { source, builder, enclosing }: Surroundings,
): OpenClass {
  return {
    source,
    builder,
    enclosing,
    kind,
    declaration: { ...header, typeParameters: [], fields: [], methods: [], classes: [] },
    code: [[], [], []],
    components: [],
    members: [],
    fieldDetails: new Map(),
    builderTargets: [],
  };
}

function readBody(body: SyntaxNode, owner: OpenClass, startLine: number, end: number): void {
  const { kind, declaration } = owner;
  const supertypes = declaration.supertypes.map(erasedName);
  const endLine = owner.source.lineAt(end - 1);
  const outline: TypeOutline = { name: declaration.key, kind, supertypes, fields: [], startLine, endLine };
  owner.builder.addType(outline);
  readMembers(body, owner);
  outline.fields = declaration.fields.map(([name]) => name);
}

function addDetails(node: SyntaxNode | undefined, owner: OpenClass): void {
  const details = readTypeDetails(node, owner);
  if (details) owner.builder.typeDetails.push(details);
}

function readMembers(body: SyntaxNode, owner: OpenClass): void {
  for (const node of body.children) {
    switch (node.kind) {
      case 'method_declaration':
      case 'constructor_declaration':
      case 'compact_constructor_declaration':
      case 'annotation_type_element_declaration':
        readMethod(node, owner);
        break;
      case 'field_declaration':
      case 'constant_declaration':
      case 'local_variable_declaration':
        readFields(node, owner);
        break;
      case 'enum_constant':
        readEnumConstant(node, owner);
        break;
      case 'block':
      case 'static_initializer':
        readInitializerBlock(node, owner);
        break;
      case 'enum_body_declarations':
      case 'ERROR':
        readMembers(node, owner);
        break;
      default:
        if (isClassDeclaration(node)) readMemberClass(node, owner);
    }
  }
}

function readMemberClass(node: SyntaxNode, owner: OpenClass): void {
  const simpleName = owner.source.nameOf(node);
  const [declaration, code] = readClass(node, simpleName, `${owner.declaration.key}.${simpleName}`, owner);
  if (owner.declaration.flags & Flag.Interface) declaration.flags |= Flag.Public | Flag.Static;
  owner.declaration.classes.push(declaration);
  owner.code[2].push(code);
}
