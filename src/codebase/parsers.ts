import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SourceLanguage, SourceParser } from '../languages/language';

/** A grammar can never be unloaded, and a parser keeps nothing between files, so a thread needs only one of each. */
const parsers = new Map<string, Promise<SourceParser>>();

/** A parser made from the WebAssembly files that the build puts in dist/. */
export function loadParser(installDirectory: string, language: SourceLanguage): Promise<SourceParser> {
  const key = `${language.name} ${installDirectory}`;
  if (!parsers.has(key)) {
    parsers.set(
      key,
      language.createParser((name) => readFile(join(installDirectory, 'dist', name))),
    );
  }
  return parsers.get(key)!;
}
