import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createJavaParser, type JavaParser } from '../java/syntax/parser';

/** A parser made from the WebAssembly files that the build puts in dist/. */
export async function loadJavaParser(installDirectory: string): Promise<JavaParser> {
  const [runtime, grammar] = await Promise.all([
    readFile(join(installDirectory, 'dist', 'web-tree-sitter.wasm')),
    readFile(join(installDirectory, 'dist', 'tree-sitter-java.wasm')),
  ]);
  return createJavaParser({ runtime, grammar });
}
