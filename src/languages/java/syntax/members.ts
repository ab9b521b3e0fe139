import { Op, type ClassCode, type Code } from '../code';
import {
  CONSTRUCTOR,
  Flag,
  type ClassDeclaration,
  type MethodDeclaration,
  type TypeSyntax,
} from '../../jvm/declarations';
import { UNKNOWN_VALUE, type Value } from '../../../facts/details';
import { PLACE_ANNOTATIONS } from '../../../facts/noted';
import type { TypeOutline } from '../../../facts/outline';
import { readExpression } from './expressions';
import { readConstruction } from './invocations';
import { annotationsOf, flagsOf, type Annotations } from './modifiers';
import type { OutlineBuilder, Place, Reading } from './outline-builder';
import type { Source } from './source';
import { initializerOf, readStatements } from './statements';
import { childOf, type SyntaxNode } from '../../parsing/tree';
import { isTrivialBody } from './trivial-bodies';
import { readValue } from './values';
import {
  declaredType,
  displayType,
  erasedName,
  readParameters,
  typeParametersOf,
  withDimensions,
  type Parameter,
} from './written-types';

/** A longer one is a table of data, which every worker would have to hold. */
const MAX_CONSTANT_LENGTH = 10_000;

const NAME_AND_ORDINAL: Code[] = [
  [Op.Typed, 'java.lang.String'],
  [Op.Typed, 'int'],
];

/** A class while its members are read. */
export interface OpenClass {
  source: Source;
  builder: OutlineBuilder;
  /** The place whose code declares this class or one around it. */
  enclosing: Place | undefined;
  kind: TypeOutline['kind'];
  declaration: ClassDeclaration;
  code: ClassCode;
  superclass?: TypeSyntax;
  components: Parameter[];
  /** The declarations of its fields, and those of its methods with their keys. */
  members: { node: SyntaxNode; key?: string }[];
  /** What is known of the fields and methods beyond their declarations, from which implicit members follow. */
  fieldDetails: Map<string, { annotations: Annotations; hasValue: boolean }>;
  builderTargets: { method: MethodDeclaration; parameters: Parameter[]; annotations: Annotations }[];
}

export function readMethod(node: SyntaxNode, owner: OpenClass): void {
  const { source, builder, declaration } = owner;
  const isConstructor = node.kind.endsWith('constructor_declaration');
  const isCompact = node.kind === 'compact_constructor_declaration';
  const body = childOf(node, isConstructor && !isCompact ? 'constructor_body' : 'block');
  const parameters = isCompact ? owner.components : readParameters(childOf(node, 'formal_parameters'), source);
  const writtenName = source.nameOf(node);
  const simpleName = isConstructor ? CONSTRUCTOR : writtenName;
  const flags = methodFlags(node, owner, body !== undefined) | (parameters.at(-1)?.isVarargs ? Flag.Varargs : 0);
  const header = {
    typeName: declaration.key,
    simpleName,
    kind: isConstructor ? ('constructor' as const) : ('method' as const),
    signature: `${writtenName}(${parameters.map(displayParameter).join(', ')})`,
    parameterTypes: parameters.map(({ type }) => erasedName(type)),
    hasBody: body !== undefined,
  };
  const place = builder.openPlace(node, header, flags, owner.enclosing);
  const returns = isConstructor ? 'void' : withDimensions(declaredType(node, source), node);
  const method: MethodDeclaration = [simpleName, flags, parameters.map(({ type }) => type), returns];
  method[4] = builder.keepPlace(place);
  owner.members.push({ node, key: method[4] });
  if (childOf(node, 'type_parameters')) method[5] = typeParametersOf(node, source);

  const statements = body ? readStatements(body, { source, builder, place }) : [];
  if (body && isConstructor && !statements.some(([op]) => op === Op.Delegate)) {
    statements.unshift([
      Op.Delegate,
      'super',
      source.lineAt(body.start),
      owner.kind === 'enum' ? NAME_AND_ORDINAL : [],
    ]);
  }
  place.outline.isTrivial = body !== undefined && isTrivialBody(body);
  const names = parameters.map(({ name }) => name);
  owner.code[0].push([declaration.methods.length, place.outline.startLine, names, statements]);
  declaration.methods.push(method);
  const annotations = annotationsOf(node, source);
  if (annotations.has('Builder')) owner.builderTargets.push({ method, parameters, annotations });
}

function methodFlags(node: SyntaxNode, owner: OpenClass, hasBody: boolean): number {
  const flags = flagsOf(node);
  if (owner.kind === 'enum' && node.kind === 'constructor_declaration') return flags | Flag.Private;
  if (!(owner.declaration.flags & Flag.Interface)) return flags;
  return flags | (flags & Flag.Private ? 0 : Flag.Public) | (hasBody ? 0 : Flag.Abstract);
}

function displayParameter({ name, type, isVarargs }: Parameter): string {
  const text = displayType(type);
  return `${isVarargs ? `${text.slice(0, -2)}...` : text} ${name}`;
}

export function readInitializerBlock(node: SyntaxNode, owner: OpenClass): void {
  const { source, builder } = owner;
  const isStatic = node.kind === 'static_initializer';
  const header = {
    typeName: owner.declaration.key,
    simpleName: isStatic ? '<clinit>' : CONSTRUCTOR,
    kind: 'initializer' as const,
    signature: isStatic ? 'static { }' : '{ }',
  };
  const place = builder.openPlace(node, header, Flag.Private | (isStatic ? Flag.Static : 0), owner.enclosing);
  owner.code[1].push([builder.keepPlace(place), readStatements(node, { source, builder, place })]);
}

export function readFields(node: SyntaxNode, owner: OpenClass): void {
  const { source, declaration } = owner;
  const flags = flagsOf(node) | (declaration.flags & Flag.Interface ? Flag.Public | Flag.Static | Flag.Final : 0);
  const baseType = declaredType(node, source);
  const annotations = annotationsOf(node, source);
  const declarators = node.children.filter(({ kind }) => kind === 'variable_declarator');
  const isAlwaysPlace = [...annotations.keys()].some((name) => PLACE_ANNOTATIONS.has(name));
  owner.members.push({ node });
  declarators.forEach((declarator, index) => {
    const name = source.nameOf(declarator);
    const type = withDimensions(baseType, declarator);
    const value = initializerOf(declarator);
    const constant = value && flags & Flag.Final ? constantOf(value, type, source) : undefined;
    declaration.fields.push(constant === undefined ? [name, flags, type] : [name, flags, type, constant]);
    owner.fieldDetails.set(name, { annotations, hasValue: value !== undefined });
    if (!value && !isAlwaysPlace) return;
    const { start } = index === 0 ? node : declarator;
    const { end } = index === declarators.length - 1 ? node : declarator;
    const reading = openField({ ...node, start, end }, name, flags, owner);
    reading.place.outline.signature = `${displayType(type)} ${name}`;
    const line = (reading.place.outline.nameLine = source.lineAt(declarator.start));
    const target: Code = [Op.Name, name, line];
    const assignment: Code = [Op.Assign, target, value ? readExpression(value, reading) : [Op.Typed, '']];
    if (isAlwaysPlace || reading.place.holdsCode || reading.place.outline.literals.length > 0) {
      owner.code[1].push([owner.builder.keepPlace(reading.place), [assignment]]);
    }
  });
}

function constantOf(initializer: SyntaxNode, type: TypeSyntax, source: Source): Value | undefined {
  const mayBeConstant = typeof type === 'string' && /^((java\.lang\.)?String|[a-z]+)$/.test(type);
  if (!mayBeConstant || initializer.end - initializer.start > MAX_CONSTANT_LENGTH) return undefined;
  const value = readValue(initializer, source);
  return value === UNKNOWN_VALUE ? undefined : value;
}

export function readEnumConstant(node: SyntaxNode, owner: OpenClass): void {
  const { simpleName, fields } = owner.declaration;
  const name = owner.source.nameOf(node);
  const flags = Flag.Public | Flag.Static | Flag.Final;
  fields.push([name, flags, simpleName]);
  owner.members.push({ node });
  const reading = openField(node, name, flags, owner);
  const creation = readConstruction(node, simpleName, null, reading);
  const [, , , values, , body] = creation;
  if (values.length > 0) owner.code[1].push([owner.builder.keepPlace(reading.place), [creation]]);
  else if (body) owner.code[1].push(['', [creation]]);
}

function openField(node: SyntaxNode, simpleName: string, flags: number, owner: OpenClass): Reading {
  const { source, builder, declaration, enclosing } = owner;
  const place = builder.openPlace(node, { typeName: declaration.key, simpleName, kind: 'field' }, flags, enclosing);
  return { source, builder, place };
}
