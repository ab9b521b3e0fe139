import { UNKNOWN_VALUE, type FieldDetails, type MethodDetails, type ParameterDetails } from '../../../facts/details';
import type { TypeDetails } from '../../../facts/details';
import { Flag } from '../../jvm/declarations';
import { writtenType } from '../../jvm/named-types';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import type { OpenClass } from './members';
import { flagsOf } from './modifiers';
import type { Source } from './source';
import { initializerOf } from './statements';
import { readAnnotations, readValue, tellingAnnotations } from './values';
import { declaredType, readParameters, withDimensions, type Parameter } from './written-types';

/** What frameworks read of a class whose members have been read. `node` is absent for an anonymous one. */
export function readTypeDetails(node: SyntaxNode | undefined, owner: OpenClass): TypeDetails | undefined {
  const { source, declaration, members, components } = owner;
  const isTelling = (part: SyntaxNode): boolean =>
    tellingAnnotations(part, source).length > 0 ||
    (childOf(part, 'formal_parameters')?.children.some(isTelling) ?? false);
  const isDetailed =
    owner.kind === 'annotation' || (node && isTelling(node)) || members.some(({ node }) => isTelling(node));
  if (!isDetailed && declaration.supertypes.every((type) => typeof type === 'string')) return undefined;
  const details: TypeDetails = {
    name: declaration.key,
    annotations: node ? readAnnotations(node, source) : [],
    supertypes: declaration.supertypes.map(writtenType),
    fields: [],
    methods: [],
  };
  if (!isDetailed) return details;
  for (const component of components) {
    const line = source.lineAt(childAt(component.node, -1).start);
    details.fields.push({ ...parameterDetails(component, source), line, isStatic: false, isFinal: true });
  }
  for (const { node, key } of members) {
    if (key !== undefined) details.methods.push(methodDetails(node, key, owner));
    else if (node.kind === 'enum_constant') details.fields.push(constantDetails(node, owner));
    else for (const field of fieldDetails(node, owner)) details.fields.push(field);
  }
  return details;
}

function parameterDetails({ name, type, node }: Parameter, source: Source): ParameterDetails {
  return { name, type: writtenType(type), annotations: readAnnotations(node, source) };
}

function methodDetails(node: SyntaxNode, key: string, { source, components }: OpenClass): MethodDetails {
  const list = childOf(node, 'formal_parameters');
  const parameters = node.kind === 'compact_constructor_declaration' ? components : readParameters(list, source);
  const isConstructor = node.kind.endsWith('constructor_declaration');
  const details: MethodDetails = {
    key,
    annotations: readAnnotations(node, source),
    parameters: parameters.map((parameter) => parameterDetails(parameter, source)),
    returns: writtenType(isConstructor ? 'void' : withDimensions(declaredType(node, source), node)),
  };
  const defaultValue = node.kind === 'annotation_type_element_declaration' && initializerOf(node);
  if (defaultValue) details.defaultValue = readValue(defaultValue, source);
  const returnedValues = (details.annotations.length > 0 && details.returns.name !== 'void' ? resultsOf(node) : [])
    .map((result) => ({ value: readValue(result, source), line: source.lineAt(result.start) }))
    .filter(({ value }) => value !== UNKNOWN_VALUE);
  return returnedValues.length > 0 ? { ...details, returnedValues } : details;
}

/** The expressions that code returns. Those of its lambdas and classes are not its own. */
function resultsOf(node: SyntaxNode): SyntaxNode[] {
  if (node.kind === 'lambda_expression' || node.kind === 'class_body') return [];
  return node.children.flatMap(node.kind === 'return_statement' ? optionsOf : resultsOf);
}

function optionsOf(value: SyntaxNode): SyntaxNode[] {
  return value.kind === 'ternary_expression' ? value.children.slice(1).flatMap(optionsOf) : [value];
}

function fieldDetails(node: SyntaxNode, { source, declaration }: OpenClass): FieldDetails[] {
  const flags = flagsOf(node) | (declaration.flags & Flag.Interface ? Flag.Static | Flag.Final : 0);
  const [annotations, type] = [readAnnotations(node, source), declaredType(node, source)];
  return node.children
    .filter(({ kind }) => kind === 'variable_declarator')
    .map((declarator) => {
      const value = initializerOf(declarator);
      return {
        name: source.nameOf(declarator),
        type: writtenType(withDimensions(type, declarator)),
        annotations,
        line: source.lineAt(declarator.start),
        isStatic: (flags & Flag.Static) !== 0,
        isFinal: (flags & Flag.Final) !== 0,
        ...(value && { value: readValue(value, source) }),
      };
    });
}

function constantDetails(node: SyntaxNode, { source, declaration }: OpenClass): FieldDetails {
  return {
    name: source.nameOf(node),
    type: { name: declaration.simpleName },
    annotations: readAnnotations(node, source),
    line: source.lineAt((childOf(node, 'identifier') ?? node).start),
    isStatic: true,
    isFinal: true,
    value: (childOf(node, 'argument_list')?.children ?? []).map((argument) => readValue(argument, source)),
  };
}
