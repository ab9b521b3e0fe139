import type { ReadAsset, SourceParser } from '../../language';
import { Grammar, type GrammarSource } from '../../parsing/grammar';
import { parseLeniently } from '../text/recovery';
import { Source } from '../text/source';
import { readFacts } from './file';
import { readLayout } from './layout';

export const KOTLIN_GRAMMAR: GrammarSource = {
  asset: 'tree-sitter-kotlin.wasm',
  shape: {
    leaves: /^(identifier|number_literal)$/,
    keepTokens: /^$/,
    holdErrors: /^(source_file|block|(enum_)?class_body|lambda_literal)$/,
    comments: /_comment$/,
    chains: /^(binary|if)_expression$/,
    // The left operand of an operator, and the `if` after an `else`.
    continuesChain: ({ kind: parentKind, children: { length } }, kind) =>
      parentKind === kind && (kind === 'binary_expression' ? length === 0 : length > 0 && length % 2 === 0),
  },
  sample: `class ${'A'.repeat(300)}</* c */ T> {\n val value = "a"\n fun f() { g(= #); h(1 }\n}\n`,
};

export async function createKotlinParser(readAsset: ReadAsset): Promise<SourceParser> {
  const grammar = await Grammar.load(readAsset, KOTLIN_GRAMMAR);
  return {
    read(text, fileName = '') {
      const source = new Source(text, (plain) => grammar.parse(plain));
      return readFacts(parseLeniently(source), source, fileName);
    },
    layOut(text) {
      const source = new Source(text, (plain) => grammar.parse(plain));
      return readLayout(parseLeniently(source), source);
    },
    // Without the line break, an annotation at the end of the text would never let the parse end.
    parseOnly: (text) => grammar.parseOnly(`${text}\n`),
  };
}
