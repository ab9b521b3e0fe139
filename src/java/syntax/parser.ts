import { Language, Parser, type Tree } from 'web-tree-sitter';
import type { FileFacts } from '../facts';
import { readFacts } from './compilation-unit';
import { TreeCopier } from './tree';

export { MAX_NESTING, NestingLimitError } from './tree';

export interface JavaParser {
  /** Reads as much as it can of code that does not compile. Throws `NestingLimitError` past `MAX_NESTING` levels. */
  read(text: string): FileFacts;
  /** Builds the syntax tree and drops it: the baseline of the speed benchmark. */
  parseOnly(text: string): void;
}

/** `runtime` is the content of web-tree-sitter.wasm, and `grammar` that of tree-sitter-java.wasm. */
export async function createJavaParser(wasm: { runtime: Uint8Array; grammar: Uint8Array }): Promise<JavaParser> {
  await Parser.init({ wasmBinary: wasm.runtime });
  const language = await Language.load(wasm.grammar);
  const parser = new Parser().setLanguage(language);
  const copier = new TreeCopier(language);

  function withTree<Result>(text: string, use: (tree: Tree) => Result): Result {
    const tree = parser.parse(text);
    if (!tree) throw new Error('The Java grammar is not loaded.');
    try {
      return use(tree);
    } finally {
      tree.delete();
    }
  }

  return {
    read: (text) =>
      readFacts(
        withTree(text, (tree) => copier.copy(tree, text)),
        text,
      ),
    parseOnly: (text) => withTree(text, () => undefined),
  };
}
