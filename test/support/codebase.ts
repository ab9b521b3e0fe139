import { afterAll } from 'vitest';
import type { Codebase } from '../../src/codebase/codebase';
import { WorkspaceIndex, type IndexOptions } from '../../src/codebase/workspace-index';
import { exampleWorkspace, installDirectory, temporaryFolder } from './paths';

const opened: WorkspaceIndex[] = [];
afterAll(() => Promise.all(opened.map((index) => index.close())));

/** The index of a folder, with a cache of its own unless one is given. It is closed when the test file ends. */
export async function openIndex(folder: string, options: Partial<IndexOptions> = {}) {
  const index = await WorkspaceIndex.open({
    installDirectory,
    roots: [{ name: 'workspace', path: folder }],
    ...options,
    cacheDirectory: options.cacheDirectory ?? temporaryFolder(),
  });
  opened.push(index);
  return index;
}

export async function indexFolder(folder: string): Promise<Codebase> {
  const index = await openIndex(folder);
  await index.refresh();
  return index.codebase;
}

/** A real index of files that a test declares, by path. */
export function indexInline(files: Record<string, string | Uint8Array>) {
  return indexFolder(temporaryFolder(files));
}

let example: Promise<Codebase> | undefined;

/** The bundled example project, indexed once for each test file. */
export function indexExample() {
  return (example ??= indexFolder(exampleWorkspace));
}
