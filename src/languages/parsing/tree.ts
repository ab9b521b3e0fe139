import type { Language } from 'web-tree-sitter';
import { ERROR_ID, type HeapCursor } from './heap-cursor';

/** Chains of operators and of `else if` count as one level. */
export const MAX_NESTING = 500;

export class NestingLimitError extends Error {
  constructor() {
    super(`its code is nested more than ${MAX_NESTING} levels deep`);
    this.name = 'NestingLimitError';
  }
}

/** A node of the grammar without punctuation and most keywords. */
export interface SyntaxNode {
  kind: string;
  start: number;
  end: number;
  children: SyntaxNode[];
}

export interface SyntaxTree {
  root: SyntaxNode;
  errorOffsets: number[];
}

enum Trait {
  Named = 1,
  /** Its children are of no use. */
  Leaf = 2,
  KeepsTokens = 4,
  HoldsErrors = 8,
  Chains = 16,
  Comment = 32,
}

const KINDS_BY_TRAIT: [Trait, RegExp][] = [
  [Trait.Leaf, /^((type_)?identifier|this|super|true|false|(?!class).*_literal|(void|boolean|integral|.*point)_type)$/],
  [Trait.Leaf, /^((break|continue)_statement|throws|permits|annotation_argument_list|module_declaration)$/],
  [Trait.KeepsTokens, /^(modifiers|(binary|assignment|unary)_expression|dimensions|import_declaration)$/],
  [Trait.HoldsErrors, /^(program|block|(class|interface|constructor)_body|enum_body_declarations)$/],
  [Trait.Chains, /^(binary_expression|if_statement)$/],
  [Trait.Comment, /_comment$/],
];

const NO_CHILDREN: SyntaxNode[] = [];

export const ABSENT: SyntaxNode = { kind: 'absent', start: 0, end: 0, children: NO_CHILDREN };

/** Copies trees out of WebAssembly in one pass, leaving behind what no reader needs. */
export class TreeCopier {
  private readonly kinds: string[];
  private readonly traits = new Uint8Array(ERROR_ID + 1);

  constructor(language: Language) {
    // A property key is interned, and interned strings are compared by address.
    this.kinds = Array.from(language.types, (kind) => Object.keys({ [kind ?? '']: true })[0] ?? '');
    this.kinds.forEach((kind, id) => {
      this.traits[id] = language.nodeTypeIsNamed(id)
        ? KINDS_BY_TRAIT.reduce<number>((all, [trait, kinds]) => (kinds.test(kind) ? all | trait : all), Trait.Named)
        : Trait.Leaf;
    });
    this.traits[ERROR_ID] = Trait.Named | Trait.HoldsErrors;
  }

  copy(cursor: HeapCursor): SyntaxTree {
    const top: SyntaxNode = { ...ABSENT, children: [] };
    const errorOffsets: number[] = [];
    const outermost = { node: top, traits: Trait.HoldsErrors as number, nesting: 0 };
    const parents = [outermost];
    for (let descends = false; cursor.advance(descends);) {
      const { nodeTypeId: id, depth } = cursor;
      const parent = parents[depth] ?? outermost;
      const traits = this.traits[id] ?? 0;
      if (id === ERROR_ID || cursor.nodeIsMissing) errorOffsets.push(cursor.startIndex);
      descends = !(traits & Trait.Leaf);
      if (traits & Trait.Comment || !(traits & Trait.Named || parent.traits & Trait.KeepsTokens)) continue;
      const kind = id === ERROR_ID ? 'ERROR' : (this.kinds[id] ?? '');
      if (traits & Trait.Chains && continuesChainOf(parent.node, kind)) {
        parents[depth + 1] = parent;
        continue;
      }
      const node = { kind, start: cursor.startIndex, end: cursor.endIndex, children: descends ? [] : NO_CHILDREN };
      // An error among the parts of an expression or a header would shift the others from their places.
      if (id !== ERROR_ID || parent.traits & Trait.HoldsErrors) parent.node.children.push(node);
      if (!descends) continue;
      if (parent.nesting >= MAX_NESTING) throw new NestingLimitError();
      parents[depth + 1] = { node, traits, nesting: parent.nesting + 1 };
    }
    return { root: top.children[0] ?? ABSENT, errorOffsets };
  }
}

/** The left operand of an operator and the `if` after an `else` give their children to their parent. */
function continuesChainOf(parent: SyntaxNode, kind: string): boolean {
  if (parent.kind !== kind) return false;
  const count = parent.children.length;
  return kind === 'binary_expression' ? count === 0 : count % 2 === 0;
}

export function childOf(node: SyntaxNode, kind: string): SyntaxNode | undefined {
  for (const child of node.children) if (child.kind === kind) return child;
  return undefined;
}

/** Counts from the end if `index` is negative. Broken code may lack any child. */
export function childAt(node: SyntaxNode, index: number): SyntaxNode {
  return node.children[index < 0 ? node.children.length + index : index] ?? ABSENT;
}
