import type { Language, Tree, TreeCursor } from 'web-tree-sitter';

/** Chains of operators and of `else if` count as one level. */
export const MAX_NESTING = 500;

export class NestingLimitError extends Error {
  constructor() {
    super(`its code is nested more than ${MAX_NESTING} levels deep`);
    this.name = 'NestingLimitError';
  }
}

/** A node of the grammar without punctuation, comments and most keywords. Offsets are set only where they are used. */
export interface SyntaxNode {
  kind: string;
  start: number;
  end: number;
  /** Where the Javadoc before a declaration starts, or `start`. */
  docStart: number;
  children: SyntaxNode[];
}

export interface SyntaxTree {
  root: SyntaxNode;
  errorOffsets: number[];
}

enum Trait {
  Named = 1,
  Leaf = 2,
  Located = 4,
  KeepsTokens = 8,
  Comment = 16,
  HoldsErrors = 32,
  Chains = 64,
}

const KINDS_BY_TRAIT: [number, RegExp][] = [
  [Trait.Leaf, /^(this|super|true|false|(null|character)_literal|(break|continue)_statement|throws|permits)$/],
  [Trait.Leaf, /^(annotation_argument_list|module_declaration|asterisk|void_type|boolean_type|receiver_parameter)$/],
  [
    Trait.Leaf | Trait.Located,
    /^((type_)?identifier|string_literal|.*_(integer|point)_literal|(integral|.*point)_type)$/,
  ],
  [Trait.Located, /^(annotation|(class|interface|enum|record|annotation_type|annotation_type_element)_declaration)$/],
  [Trait.Located, /^(method|constructor|compact_constructor|field|constant|local_variable)_declaration$/],
  [Trait.Located, /^(enum_constant|static_initializer|block|class_body|constructor_body|variable_declarator)$/],
  [Trait.Located, /^(object_creation_expression|explicit_constructor_invocation|method_reference)$/],
  [Trait.KeepsTokens, /^(modifiers|(binary|assignment|unary)_expression|dimensions|import_declaration)$/],
  [Trait.Leaf | Trait.Comment, /_comment$/],
  [Trait.HoldsErrors, /^(program|block|(class|interface|constructor)_body|enum_body_declarations)$/],
  [Trait.Chains, /^(binary_expression|if_statement)$/],
];

const ERROR_ID = 0xffff;
const NO_CHILDREN: SyntaxNode[] = [];

export const ABSENT: SyntaxNode = { kind: 'absent', start: 0, end: 0, docStart: 0, children: NO_CHILDREN };

/** Copies trees out of WebAssembly in one pass. Each cursor call is costly, so a table says which ones a kind needs. */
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
    this.traits[ERROR_ID] = Trait.Named | Trait.Located | Trait.HoldsErrors | Trait.KeepsTokens;
  }

  copy(tree: Tree, text: string): SyntaxTree {
    const cursor = tree.walk();
    try {
      return this.walk(cursor, text, tree.rootNode.hasError);
    } finally {
      cursor.delete();
    }
  }

  private walk(cursor: TreeCursor, text: string, hasError: boolean): SyntaxTree {
    const top: SyntaxNode = { ...ABSENT, children: [] };
    const errorOffsets: number[] = [];
    const open: { node: SyntaxNode; traits: number; depth: number }[] = [];
    let parent = { node: top, traits: Trait.HoldsErrors as number, depth: 0 };
    let docStart = -1;
    for (;;) {
      const id = cursor.nodeTypeId;
      const traits = this.traits[id] ?? 0;
      if (hasError && (id === ERROR_ID || cursor.nodeIsMissing)) errorOffsets.push(cursor.startIndex);
      if (traits & Trait.Comment) {
        const start = cursor.startIndex;
        if (text.startsWith('/**', start)) docStart = start;
      } else if (traits & Trait.Named || parent.traits & Trait.KeepsTokens) {
        const kind = this.kinds[id] ?? 'ERROR';
        const start = traits & Trait.Located ? cursor.startIndex : 0;
        const end = traits & Trait.Located ? cursor.endIndex : 0;
        const children = traits & Trait.Leaf ? NO_CHILDREN : [];
        const node = { kind, start, end, docStart: docStart < 0 ? start : docStart, children };
        docStart = -1;
        const continuesChain = traits & Trait.Chains && continuesChainOf(parent.node, kind);
        // An error among the parts of an expression or a header would shift the others from their places.
        const isKept = id !== ERROR_ID || parent.traits & Trait.HoldsErrors;
        if (isKept && !continuesChain) parent.node.children.push(node);
        if (!(traits & Trait.Leaf) && cursor.gotoFirstChild()) {
          open.push(parent);
          if (!continuesChain) parent = { node, traits, depth: parent.depth + 1 };
          if (parent.depth > MAX_NESTING) throw new NestingLimitError();
          continue;
        }
      } else {
        docStart = -1;
      }
      while (!cursor.gotoNextSibling()) {
        const outer = open.pop();
        if (!outer) return { root: top.children[0] ?? ABSENT, errorOffsets };
        parent = outer;
        cursor.gotoParent();
      }
    }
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
