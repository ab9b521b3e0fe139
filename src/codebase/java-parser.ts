import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createJavaParser, type JavaParser } from '../languages/java/syntax/parser';

/** A grammar can never be unloaded, and a parser keeps nothing between files, so a thread needs only one. */
const parsers = new Map<string, Promise<JavaParser>>();

/** A parser made from the WebAssembly files that the build puts in dist/. */
export function loadJavaParser(installDirectory: string): Promise<JavaParser> {
  if (!parsers.has(installDirectory)) parsers.set(installDirectory, load(join(installDirectory, 'dist')));
  return parsers.get(installDirectory)!;
}

async function load(folder: string): Promise<JavaParser> {
  const [runtime, grammar] = await Promise.all([
    readFile(join(folder, 'web-tree-sitter.wasm')),
    readFile(join(folder, 'tree-sitter-java.wasm')),
  ]);
  return createJavaParser({ runtime, grammar });
}
