import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Codebase } from '../codebase/codebase';
import { decodeSource, encodeSource, type SourceText, withoutLoneCarriageReturns } from '../codebase/source-text';
import { splitWorkspaceFile, type WorkspaceRoot } from '../protocol/workspace';

export function pathOf(roots: readonly WorkspaceRoot[], file: string): string {
  const { root, relativePath } = splitWorkspaceFile(roots, file)!;
  return join(root.path, relativePath);
}

/** The file as it is on disk. Undefined for one that was deleted or never saved. */
export async function readSaved(roots: readonly WorkspaceRoot[], file: string): Promise<SourceText | undefined> {
  return readFile(pathOf(roots, file)).then(decodeSource, () => undefined);
}

/** The text that the user sees. The index holds that of unsaved editors, but it gives a lone CR as LF. */
export async function currentText(
  codebase: Codebase,
  roots: readonly WorkspaceRoot[],
  file: string,
): Promise<{ text: string; isSaved: boolean }> {
  const [indexed, saved] = await Promise.all([codebase.text(file), readSaved(roots, file)]);
  const isSaved = saved !== undefined && withoutLoneCarriageReturns(saved.text) === indexed;
  return { text: isSaved ? saved.text : indexed, isSaved };
}

/** What saving would write for each file whose text in the editor is not the one on disk. */
export async function unsavedContents(
  codebase: Codebase,
  roots: readonly WorkspaceRoot[],
): Promise<Map<string, Buffer>> {
  const unsaved = new Map<string, Buffer>();
  const queue = pLimit(16);
  const compare = async (file: string): Promise<void> => {
    const { text, isSaved } = await currentText(codebase, roots, file);
    if (!isSaved) unsaved.set(file, encodeLike(await readSaved(roots, file), text));
  };
  await Promise.all(codebase.files.map(({ file }) => queue(compare, file)));
  return unsaved;
}

/** `text` in the encoding of a saved file, with its byte order mark. */
export function encodeLike(saved: SourceText | undefined, text: string): Buffer {
  return Buffer.from(encodeSource({ encoding: 'utf-8', hasBom: false, ...saved, text }));
}
