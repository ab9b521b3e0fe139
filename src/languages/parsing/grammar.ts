import { Language, Parser, type Tree } from 'web-tree-sitter';
import type { ReadAsset } from '../language';
import { LimitError, withinSeconds } from '../limits';
import { agrees, LibraryCursor, type Cursor } from './cursor';
import { HeapCursor, loadRuntime } from './heap-cursor';
import { TreeCopier, type SyntaxTree, type TreeShape } from './tree';

/** An idle core needs about a hundredth of the first for a usual file, and a tenth of the second. */
const TIME_LIMIT = { seconds: 5, secondsPerMillionCharacters: 10 };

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
  private parser: Parser;

  static async load(readAsset: ReadAsset, source: GrammarSource): Promise<Grammar> {
    const memory = await loadRuntime(await readAsset('web-tree-sitter.wasm'));
    return new Grammar(memory, await Language.load(await readAsset(source.asset)), source);
  }

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly language: Language,
    { shape, sample }: GrammarSource,
  ) {
    this.parser = new Parser().setLanguage(language);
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
    this.parser.parse(text)?.delete();
  }

  private withTree<Result>(text: string, use: (tree: Tree) => Result): Result {
    const tree = this.treeOf(text);
    try {
      return use(tree);
    } finally {
      tree.delete();
    }
  }

  private treeOf(text: string): Tree {
    const seconds = TIME_LIMIT.seconds + Math.floor((TIME_LIMIT.secondsPerMillionCharacters * text.length) / 1e6);
    try {
      return withinSeconds(seconds, 'its parse', () => this.parser.parse(text)!);
    } catch (error) {
      // A parser that was stopped midway is in no state to be used, or even deleted.
      if (error instanceof LimitError) this.parser = new Parser().setLanguage(this.language);
      throw error;
    }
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
