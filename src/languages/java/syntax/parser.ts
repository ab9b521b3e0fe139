import type { ReadAsset, SourceParser } from '../../language';
import { Grammar, type GrammarSource } from '../../parsing/grammar';
import { readFacts } from './compilation-unit';
import { readLayout } from './layout';
import { parseLeniently } from './recovery';
import { Source } from './source';

export const JAVA_GRAMMAR: GrammarSource = {
  asset: 'tree-sitter-java.wasm',
  shape: {
    leaves:
      /^((type_)?identifier|this|super|true|false|(?!class).*_literal|(void|boolean|integral|.*point)_type|(break|continue)_statement|throws|permits|module_declaration)$/,
    keepTokens: /^(modifiers|(binary|assignment|unary)_expression|dimensions|import_declaration)$/,
    holdErrors: /^(program|block|(class|interface|constructor)_body|enum_body_declarations)$/,
    comments: /_comment$/,
    chains: /^(binary_expression|if_statement)$/,
    // The left operand of an operator, and the `if` after an `else`.
    continuesChain: ({ kind: parentKind, children }, kind) =>
      parentKind === kind && (kind === 'binary_expression' ? children.length === 0 : children.length % 2 === 0),
  },
  sample: `class ${'A'.repeat(300)}</* c */ T> { java./* c */util.List<T> record;\n void with() { f(= #); int n } }`,
};

export async function createJavaParser(readAsset: ReadAsset): Promise<SourceParser> {
  const grammar = await Grammar.load(readAsset, JAVA_GRAMMAR);
  return {
    read(text) {
      const source = new Source(text);
      return readFacts(
        parseLeniently(source.text, (altered) => grammar.parse(altered)),
        source,
      );
    },
    layOut(text) {
      const source = new Source(text);
      return readLayout(parseLeniently(source.text, (altered) => grammar.parse(altered)).root, source);
    },
    parseOnly: (text) => grammar.parseOnly(text),
  };
}
