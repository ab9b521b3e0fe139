import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { HeapCursor, loadRuntime } from '../../src/languages/parsing/heap-cursor';
import { exampleWorkspace } from '../support/paths';
import { wasm } from './check';

const memory = await loadRuntime(wasm.runtime);
const language = await Language.load(wasm.grammar);

function libraryWalk(tree: Tree) {
  const nodes = [];
  const cursor = tree.walk();
  for (;;) {
    nodes.push([cursor.nodeTypeId, cursor.nodeIsMissing, cursor.startIndex, cursor.endIndex, cursor.currentDepth]);
    if (cursor.gotoFirstChild()) continue;
    while (!cursor.gotoNextSibling()) if (!cursor.gotoParent()) return nodes;
  }
}

function heapWalk(tree: Tree) {
  const nodes = [];
  const cursor = new HeapCursor(memory, language, tree);
  while (cursor.advance(true)) {
    nodes.push([cursor.nodeTypeId, cursor.nodeIsMissing, cursor.startIndex, cursor.endIndex, cursor.depth]);
  }
  return nodes;
}

const real = readFileSync(join(exampleWorkspace, 'src/main/java/com/example/depot/order/OrderService.java'), 'utf8');

test.each([
  ['a real file', real],
  ['errors and missing tokens', `${real.replaceAll(');', ')').replaceAll('=', '= #')} class B { int n }`],
  ['aliases after comments', 'class A</* c */ T> { java./* c */util.List<T> record; void with() { module.open(); } }'],
  ['long tokens and gaps', `class 🐞${'A'.repeat(300)} {${'\n'.repeat(300)} String s = """\n a"""; }`],
  ['nothing', ''],
])('the heap holds what the library’s cursor reports for %s', (_, text) => {
  const tree = new Parser().setLanguage(language).parse(text)!;
  expect(heapWalk(tree)).toEqual(libraryWalk(tree));
});
