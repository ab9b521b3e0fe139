import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { Codebase, IndexedFile } from '../../../codebase/codebase';
import { readBlobs } from '../../../codebase/history/revisions';
import { decodeSource, withoutLoneCarriageReturns } from '../../../codebase/source-text';
import { sourceLanguageOf } from '../../../languages/languages';
import { throwIfCancelled } from '../../../protocol/errors';
import { groupBy } from '../../../ranking/collections';
import { loadSyntax } from '../../../repair/file-syntax';
import type { Checkout } from './checkouts';
import { comparePlaces, type Difference, essencesOf } from './compare-file';
import { FileVersion } from './file-version';

export interface CompareContext {
  codebase: Codebase;
  installDirectory: string;
  signal?: AbortSignal;
}

export interface ChangedFile {
  file: IndexedFile;
  /** Its blob in the earlier version, if it was there. */
  blob?: string;
  differences: Difference[];
}

/**
 * Compares the indexed texts with a commit's blobs. So unsaved and untracked files count, and git never reads the work
 * tree, where it would run the repository's filters.
 */
export async function compareTree(
  { folder, prefix, files }: Checkout,
  blobs: ReadonlyMap<string, string>,
  context: CompareContext,
): Promise<ChangedFile[]> {
  const { codebase, signal } = context;
  const present = new Set([...codebase.files, ...codebase.unindexed].map(({ file }) => file));
  const gone = [...blobs.keys()].filter((path) => !present.has(prefix + path));
  const goneByName = groupBy(gone, (path) => posix.basename(path));
  const differing: { file: IndexedFile; text: string; blob?: string }[] = [];
  for (const file of files) {
    throwIfCancelled(signal);
    const path = file.file.slice(prefix.length);
    const blob = blobs.get(path) ?? blobs.get(closestOf(goneByName.get(posix.basename(path)), path));
    const text = await codebase.text(file.file);
    if (!blob || !isBlobOf(text, blob)) differing.push({ file, text, blob });
  }

  const names = new Set(files.map(({ file }) => posix.basename(file)));
  const hasNewFiles = differing.some(({ blob }) => !blob);
  const sources = gone.filter((path) => hasNewFiles && sourceLanguageOf(path) && !names.has(posix.basename(path)));
  const bytes = await readBlobs(folder, [
    ...differing.flatMap(({ blob }) => blob ?? []),
    ...sources.map((path) => blobs.get(path)!),
  ]);
  const moved = new Set<string>();
  for (const path of sources) {
    const version = await versionOf(decodeSource(bytes.get(blobs.get(path)!)!).text, path, context);
    for (const essence of essencesOf(version)) moved.add(essence);
  }

  const changed: ChangedFile[] = [];
  for (const { file, text, blob } of differing) {
    const old = blob === undefined ? undefined : decodeSource(bytes.get(blob)!);
    // An encoding that was guessed may not be the declared one, so then only ASCII is compared.
    const comparable = (own: string): string =>
      old && !old.encoding.startsWith('utf') ? own.replace(/[^\0-\x7f]/g, '?') : own;
    const outline = { methods: file.methods.map(({ outline }) => outline), types: file.types };
    const differences = comparePlaces(file.methods, {
      before: old && (await versionOf(comparable(old.text), file.file, context)),
      now: new FileVersion(withoutLoneCarriageReturns(comparable(text)), file.file, outline),
      moved,
      isOwn: (name) => codebase.typesNamed(name).length + codebase.methodsNamed(name).length > 0,
    });
    if (differences.length > 0) changed.push({ file, blob, differences });
  }
  return changed;
}

async function versionOf(saved: string, file: string, context: CompareContext): Promise<FileVersion> {
  // Parsing holds the thread, and a Stop must get through.
  await new Promise(setImmediate);
  throwIfCancelled(context.signal);
  const text = withoutLoneCarriageReturns(saved);
  return new FileVersion(text, file, (await loadSyntax(file, context.installDirectory)).outline(text));
}

/** Git may store a file with other line ends than it checks out. */
function isBlobOf(text: string, blob: string): boolean {
  const hashOf = (own: string): string =>
    createHash(blob.length > 40 ? 'sha256' : 'sha1')
      .update(`blob ${Buffer.byteLength(own)}\0${own}`)
      .digest('hex');
  return hashOf(text) === blob || hashOf(text.replaceAll('\r\n', '\n')) === blob;
}

/** The path that has most folders in common with another. */
function closestOf(paths: string[] = [], path: string): string {
  const folders = new Set(path.split('/'));
  const shared = (other: string): number => other.split('/').filter((folder) => folders.has(folder)).length;
  return paths.toSorted((left, right) => shared(right) - shared(left))[0] ?? '';
}
