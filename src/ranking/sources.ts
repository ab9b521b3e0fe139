import type { Codebase, IndexedMethod } from '../codebase/codebase';

/** The code of the methods that are worth reading. */
export type Sources = ReadonlyMap<IndexedMethod, string>;

const MAX_METHOD_CHARACTERS = 20_000;

export async function readSources(codebase: Codebase, methods: readonly IndexedMethod[]): Promise<Sources> {
  const files = [...new Set(methods.map(({ file }) => file))];
  // A file that has gone since it was indexed loses the signals that need its text, and keeps the others.
  const texts = await Promise.all(files.map((file) => codebase.text(file).catch(() => '')));
  const textOf = new Map(files.map((file, index) => [file, texts[index]!]));
  return new Map(
    methods.map((method) => {
      const { start, end } = method.outline;
      return [method, textOf.get(method.file)!.slice(start, Math.min(end, start + MAX_METHOD_CHARACTERS))];
    }),
  );
}
