import type { Language } from 'web-tree-sitter';
import { LimitError } from '../limits';
import { ERROR_ID, type Cursor } from './cursor';

/** Chains of operators and of `else if` count as one level. */
export const MAX_NESTING = 500;

export class NestingLimitError extends LimitError {
  constructor() {
    super(`its code is nested more than ${MAX_NESTING} levels deep`);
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
  Leaf = 2,
  KeepsTokens = 4,
  HoldsErrors = 8,
  Chains = 16,
  Comment = 32,
}

/** Which kinds of a grammar's nodes are copied in a way of their own. */
export interface TreeShape {
  /** Their children are of no use. */
  leaves: RegExp;
  /** Their keywords and operators are kept. */
  keepTokens: RegExp;
  /** An `ERROR` among their children is kept. */
  holdErrors: RegExp;
  comments: RegExp;
  /** They give their children to their parent wherever `continuesChain` holds. */
  chains: RegExp;
  continuesChain(parent: SyntaxNode, kind: string): boolean;
}

const NO_CHILDREN: SyntaxNode[] = [];

export const ABSENT: SyntaxNode = { kind: 'absent', start: 0, end: 0, children: NO_CHILDREN };

/** Copies trees out of WebAssembly in one pass, leaving behind what no reader needs. */
export class TreeCopier {
  private readonly kinds: string[];
  private readonly traits = new Uint8Array(ERROR_ID + 1);

  constructor(
    language: Language,
    private readonly shape: TreeShape,
  ) {
    const kindsByTrait: [Trait, RegExp][] = [
      [Trait.Leaf, shape.leaves],
      [Trait.KeepsTokens, shape.keepTokens],
      [Trait.HoldsErrors, shape.holdErrors],
      [Trait.Chains, shape.chains],
      [Trait.Comment, shape.comments],
    ];
    // A property key is interned, and interned strings are compared by address.
    this.kinds = Array.from(language.types, (kind) => Object.keys({ [kind ?? '']: true })[0] ?? '');
    this.kinds.forEach((kind, id) => {
      this.traits[id] = language.nodeTypeIsNamed(id)
        ? kindsByTrait.reduce<number>((all, [trait, kinds]) => (kinds.test(kind) ? all | trait : all), Trait.Named)
        : Trait.Leaf;
    });
    this.traits[ERROR_ID] = Trait.Named | Trait.HoldsErrors;
  }

  copy(cursor: Cursor): SyntaxTree {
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
      if (traits & Trait.Chains && this.shape.continuesChain(parent.node, kind)) {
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

export function childOf(node: SyntaxNode, kind: string): SyntaxNode | undefined {
  for (const child of node.children) if (child.kind === kind) return child;
  return undefined;
}

/** Counts from the end if `index` is negative. Broken code may lack any child. */
export function childAt(node: SyntaxNode, index: number): SyntaxNode {
  return node.children[index < 0 ? node.children.length + index : index] ?? ABSENT;
}
