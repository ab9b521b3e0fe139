import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Language, Parser } from 'web-tree-sitter';
import { installDirectory } from '../support/paths';

const PUBLISHED = createRequire(import.meta.url).resolve(
  '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
);
const WORKSPACE = join(installDirectory, 'test/fixtures/kotlin-traces/workspace');

test('the built grammar, with its rewritten lexer, gives the trees of the published one', async () => {
  await Parser.init();
  const built = await Language.load(join(installDirectory, 'dist/tree-sitter-kotlin.wasm'));
  const published = await Language.load(PUBLISHED);
  const treeOf = (language: Language, text: string) => {
    const { rootNode } = new Parser().setLanguage(language).parse(`${text}\n`)!;
    return [rootNode.toString(), rootNode.descendantsOfType(language.types).map(({ endIndex }) => endIndex)];
  };
  const files = readdirSync(WORKSPACE, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.kt'));
  const tokens = published.types.filter((type, id) => !published.nodeTypeIsNamed(id) && /^[^_@]+$/.test(type));
  expect(files.length).toBeGreaterThan(2);
  expect(tokens.length).toBeGreaterThan(100);
  for (const text of [
    ...files.map((file) => readFileSync(join(WORKSPACE, file), 'utf8')),
    ...tokens.map((token) => `fun f() { a ${token} größe; ${token}x(0x1F, 1.5e3f, '\\n', "\\u00e9$b") }`),
  ]) {
    expect(treeOf(built, text)).toEqual(treeOf(published, text));
  }
});
