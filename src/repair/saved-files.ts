import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Codebase } from '../codebase/codebase';
import { declaredEncodingsOf } from '../codebase/files/declared-encodings';
import {
  decodeSource,
  encodeSource,
  type SourceText,
  withEscapes,
  withoutLoneCarriageReturns,
} from '../codebase/source-text';
import type { FileChange } from '../protocol/repair';
import { splitWorkspaceFile, type WorkspaceRoot } from '../protocol/workspace';

export function pathOf(roots: readonly WorkspaceRoot[], file: string): string {
  const { root, relativePath } = splitWorkspaceFile(roots, file)!;
  return join(root.path, relativePath);
}

/** The file as it is on disk. Undefined for one that was deleted or never saved. */
export async function readSaved(roots: readonly WorkspaceRoot[], file: string): Promise<SourceText | undefined> {
  const path = pathOf(roots, file);
  const bytes = await readFile(path).catch(() => undefined);
  return bytes && decodeSource(bytes, declaredEncodingsOf(path, splitWorkspaceFile(roots, file)!.root));
}

/** Looking for a declaration is slow, and changes no text that is UTF-8. */
async function savedText(roots: readonly WorkspaceRoot[], file: string): Promise<string | undefined> {
  const bytes = await readFile(pathOf(roots, file)).catch(() => undefined);
  return (bytes && isUtf8(bytes) ? decodeSource(bytes) : await readSaved(roots, file))?.text;
}

/** The text that the user sees. The index holds that of unsaved editors, but it gives a lone CR as LF. */
export async function currentText(
  codebase: Codebase,
  roots: readonly WorkspaceRoot[],
  file: string,
): Promise<{ text: string; isSaved: boolean }> {
  const [indexed, saved] = await Promise.all([codebase.text(file), savedText(roots, file)]);
  const isSaved = saved !== undefined && withoutLoneCarriageReturns(saved) === indexed;
  return { text: isSaved ? saved : indexed, isSaved };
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

/** A change as its file can hold it. An editor would save a character that the encoding lacks as a question mark. */
export async function inOwnEncoding(change: FileChange, roots: readonly WorkspaceRoot[]): Promise<FileChange> {
  const saved = await readSaved(roots, change.file);
  if (!saved || saved.encoding.startsWith('utf')) return change;
  return { ...change, after: withEscapes(change.after, saved.encoding), encoding: saved.encoding };
}
