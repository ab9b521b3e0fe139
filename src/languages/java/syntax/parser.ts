import { Language, Parser } from 'web-tree-sitter';
import type { FileFacts } from '../../jvm/facts';
import { readFacts } from './compilation-unit';
import { HeapCursor, loadRuntime } from '../../parsing/heap-cursor';
import { parseLeniently } from './recovery';
import { Source } from './source';
import { TreeCopier, type SyntaxTree } from '../../parsing/tree';

export { MAX_NESTING, NestingLimitError } from '../../parsing/tree';

export interface JavaParser {
  /** Reads as much as it can of code that does not compile. Throws `NestingLimitError` past `MAX_NESTING` levels. */
  read(text: string): FileFacts;
  /** Builds the syntax tree and drops it: the baseline of the speed benchmark. */
  parseOnly(text: string): void;
}

/** `runtime` is the content of web-tree-sitter.wasm, and `grammar` that of tree-sitter-java.wasm. */
export async function createJavaParser(wasm: { runtime: Uint8Array; grammar: Uint8Array }): Promise<JavaParser> {
  const memory = await loadRuntime(wasm.runtime);
  const language = await Language.load(wasm.grammar);
  const parser = new Parser().setLanguage(language);
  const copier = new TreeCopier(language);

  function parse(text: string): SyntaxTree {
    const tree = parser.parse(text);
    if (!tree) throw new Error('The Java grammar is not loaded.');
    try {
      return copier.copy(new HeapCursor(memory, language, tree));
    } finally {
      tree.delete();
    }
  }

  return {
    read(text) {
      const source = new Source(text);
      return readFacts(parseLeniently(source.text, parse), source);
    },
    parseOnly: (text) => parser.parse(text)?.delete(),
  };
}
