import type { ParameterDetails } from '../../../facts/details';
import { Flag, type TypeSyntax } from '../../jvm/declarations';
import { writtenType } from '../../jvm/named-types';
import { childOf, type SyntaxNode } from '../../parsing/tree';
import { Op, type Code } from '../code';
import type { Source } from '../text/source';
import { readExpression } from './expressions';
import type { Reading } from './reading';
import { tellingAnnotations } from './values';
import { erasedName, isType, readJvmType, readType } from './written-types';

export interface Parameter {
  node: SyntaxNode;
  name: string;
  typeNode: SyntaxNode | undefined;
  /** An array for a `vararg`. */
  type: TypeSyntax;
  isVararg: boolean;
  defaultValue: SyntaxNode | undefined;
}

/** Of a function or of a class. */
export function readParameters(list: SyntaxNode | undefined, source: Source): Parameter[] {
  const parameters: Parameter[] = [];
  for (const node of list?.children ?? []) {
    const last = parameters.at(-1);
    if (!node.kind.endsWith('parameter')) {
      if (last) last.defaultValue = node;
      continue;
    }
    // The plain form may add a type that has no token of its own.
    const typeNode = node.children.find((child) => isType(child) && child.start > node.start);
    const isVararg = source.modifiersOf(node).words.includes('vararg');
    const type = readJvmType(typeNode, source);
    const name = source.first(childOf(node, 'identifier') ?? node).value;
    parameters.push({
      node,
      name,
      typeNode,
      type: isVararg ? ['[]', type] : type,
      isVararg,
      defaultValue: node.children[2],
    });
  }
  return parameters;
}

/** As `Particulars` has them. */
export function namesOf(parameters: Parameter[]): string[] {
  return parameters.map(({ name, isVararg, defaultValue }) => name + (isVararg ? '*' : defaultValue ? '?' : ''));
}

export function varargsFlag(parameters: Parameter[]): number {
  return parameters.at(-1)?.isVararg ? Flag.Varargs : 0;
}

export function erasedNames(parameters: Parameter[], source: Source): string[] {
  return parameters.map(({ typeNode, isVararg }) => erasedName(readType(typeNode, source)) + (isVararg ? '[]' : ''));
}

export function displayParameters(parameters: Parameter[], source: Source): string {
  const display = ({ name, typeNode, isVararg }: Parameter): string =>
    `${isVararg ? 'vararg ' : ''}${name}: ${typeNode ? source.textOf(typeNode) : ''}`;
  return `(${parameters.map(display).join(', ')})`;
}

export function readDefaults(parameters: Parameter[], reading: Reading): Code[] {
  return parameters.flatMap(({ defaultValue, type }): Code[] =>
    defaultValue ? [[Op.Expect, 0, readExpression(defaultValue, reading), type]] : [],
  );
}

export function detailsOf({ node, name, typeNode, isVararg }: Parameter, source: Source): ParameterDetails {
  const type = readType(typeNode, source);
  const annotations = tellingAnnotations(source.modifiersOf(node).annotations, source);
  return { name, type: writtenType(isVararg ? ['[]', type] : type), annotations };
}
