import { Language, Parser, type Tree } from 'web-tree-sitter';
import type { ReadAsset } from '../language';
import { withinTimeLimit } from '../limits';
import { agrees, LibraryCursor, type Cursor } from './cursor';
import { HeapCursor, loadRuntime } from './heap-cursor';
import { TreeCopier, type SyntaxTree, type TreeShape } from './tree';

export interface GrammarSource {
  /** The file's name in dist/. */
  asset: string;
  shape: TreeShape;
  /** Code with aliases, comments, a long token, an error and a missing token, on which the fast cursor is checked. */
  sample: string;
}

/** A tree-sitter grammar whose parses always end. */
export class Grammar {
  /** False if the library's memory is not laid out as `HeapCursor` expects. */
  readonly readsHeap: boolean;
  private readonly copier: TreeCopier;
  /** Absent while it is at work: one that is stopped midway is in no state to be used again, or even deleted. */
  private idleParser?: Parser;

  static async load(readAsset: ReadAsset, source: GrammarSource): Promise<Grammar> {
    const memory = await loadRuntime(await readAsset('web-tree-sitter.wasm'));
    return new Grammar(memory, await Language.load(await readAsset(source.asset)), source);
  }

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly language: Language,
    { shape, sample }: GrammarSource,
  ) {
    this.copier = new TreeCopier(language, shape);
    this.readsHeap = this.withTree(sample, (tree) =>
      withLibraryCursor(tree, (reference) => agrees(new HeapCursor(memory, language, tree), reference)),
    );
  }

  /** Throws a `LimitError` for a text that is nested too deeply, or whose parse does not end. */
  parse(text: string): SyntaxTree {
    const copy = (cursor: Cursor): SyntaxTree => this.copier.copy(cursor);
    return this.withTree(text, (tree) =>
      this.readsHeap ? copy(new HeapCursor(this.memory, this.language, tree)) : withLibraryCursor(tree, copy),
    );
  }

  /** Builds the syntax tree and drops it: the baseline of the speed benchmark. */
  parseOnly(text: string): void {
    this.treeOf(text).delete();
  }

  private withTree<Result>(text: string, use: (tree: Tree) => Result): Result {
    const tree = withinTimeLimit('its parse', text.length, () => this.treeOf(text));
    try {
      return use(tree);
    } finally {
      tree.delete();
    }
  }

  private treeOf(text: string): Tree {
    const parser = this.idleParser ?? new Parser().setLanguage(this.language);
    this.idleParser = undefined;
    const tree = parser.parse(text)!;
    this.idleParser = parser;
    return tree;
  }
}

function withLibraryCursor<Result>(tree: Tree, use: (cursor: Cursor) => Result): Result {
  const cursor = tree.walk();
  try {
    return use(new LibraryCursor(cursor));
  } finally {
    cursor.delete();
  }
}
