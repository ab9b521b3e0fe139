import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Language } from 'web-tree-sitter';
import { JAVA_GRAMMAR } from '../../src/languages/java/syntax/parser';
import { Grammar } from '../../src/languages/parsing/grammar';
import { loadRuntime } from '../../src/languages/parsing/heap-cursor';
import { exampleWorkspace, installDirectory } from '../support/paths';

const asset = (name: string) => readFileSync(join(installDirectory, 'dist', name));
const memory = await loadRuntime(asset('web-tree-sitter.wasm'));
const language = await Language.load(asset(JAVA_GRAMMAR.asset));
const real = readFileSync(join(exampleWorkspace, 'src/main/java/com/example/depot/order/OrderService.java'), 'utf8');

const samples = [
  ['its own sample', JAVA_GRAMMAR.sample],
  ['a real file', real],
  ['errors and missing tokens', `${real.replaceAll(');', ')').replaceAll('=', '= #')} class B { int n }`],
  ['aliases after comments', 'class A</* c */ T> { java./* c */util.List<T> record; void with() { module.open(); } }'],
  ['long tokens and gaps', `class 🐞${'A'.repeat(300)} {${'\n'.repeat(300)} String s = """\n a"""; }`],
  ['nothing', ''],
];

test.each(samples)('the heap holds what the library’s cursor reports for %s', (_, sample) => {
  expect(new Grammar(memory, language, { ...JAVA_GRAMMAR, sample }).readsHeap).toBe(true);
});

test('where the memory is laid out otherwise, the library’s cursor gives the same trees', () => {
  const fallback = new Grammar(new WebAssembly.Memory({ initial: 512 }), language, JAVA_GRAMMAR);
  const usual = new Grammar(memory, language, JAVA_GRAMMAR);
  expect(fallback.readsHeap).toBe(false);
  for (const [, text] of samples) expect(fallback.parse(text)).toEqual(usual.parse(text));
});
