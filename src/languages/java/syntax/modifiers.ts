import { Flag, lastSegment } from '../../jvm/declarations';
import type { MethodOutline } from '../../../facts/outline';
import type { Source } from './source';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';

const FLAGS = new Map([
  ['public', Flag.Public],
  ['protected', Flag.Protected],
  ['private', Flag.Private],
  ['static', Flag.Static],
  ['abstract', Flag.Abstract],
  ['final', Flag.Final],
]);

export function flagsOf(declaration: SyntaxNode): number {
  let flags = 0;
  for (const { kind } of childOf(declaration, 'modifiers')?.children ?? []) flags |= FLAGS.get(kind) ?? 0;
  return flags;
}

export function visibilityOf(flags: number): MethodOutline['visibility'] {
  if (flags & Flag.Public) return 'public';
  if (flags & Flag.Protected) return 'protected';
  return flags & Flag.Private ? 'private' : 'package';
}

/** The text of each annotation that has arguments, and an empty text for the others, by simple name. */
export type Annotations = ReadonlyMap<string, string>;

const NO_ANNOTATIONS: Annotations = new Map();

export function annotationsOf(declaration: SyntaxNode, source: Source): Annotations {
  const nodes = childOf(declaration, 'modifiers')?.children.filter(({ kind }) => kind.endsWith('annotation'));
  if (!nodes?.length) return NO_ANNOTATIONS;
  return new Map(nodes.map((node) => [lastSegment(source.qualifiedNameOf(childAt(node, 0))), source.textOf(node)]));
}
