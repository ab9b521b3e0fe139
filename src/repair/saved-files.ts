import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeSource, encodeSource, type SourceText } from '../codebase/source-text';
import { splitWorkspaceFile, type WorkspaceRoot } from '../protocol/workspace';

export function pathOf(roots: readonly WorkspaceRoot[], file: string): string {
  const { root, relativePath } = splitWorkspaceFile(roots, file)!;
  return join(root.path, relativePath);
}

/** The file as it is on disk. Undefined for one that was deleted or never saved. */
export async function readSaved(roots: readonly WorkspaceRoot[], file: string): Promise<SourceText | undefined> {
  return readFile(pathOf(roots, file)).then(decodeSource, () => undefined);
}

/** `text` in the encoding of a saved file, with its byte order mark. */
export function encodeLike(saved: SourceText | undefined, text: string): Buffer {
  return Buffer.from(encodeSource({ encoding: 'utf-8', hasBom: false, ...saved, text }));
}
