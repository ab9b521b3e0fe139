import { diffArrays, structuredPatch } from 'diff';
import { CulpritError } from '../protocol/errors';
import type { FileChange } from '../protocol/repair';
import type { WorkspaceRoot } from '../protocol/workspace';
import { encodeLike, readSaved } from './saved-files';
import type { Draft, Scope } from './scope';

const LINE_END = /\r\n|\r|\n/g;

/** The files that a draft changes, with their own line ends again. */
export function changesOf(scope: Scope, draft: Draft): FileChange[] {
  return scope.files
    .filter(({ file }) => draft.get(file) !== scope.original.get(file))
    .map(({ file, original }) => ({ file, before: original, after: withLineEndsOf(original, draft.get(file)!) }));
}

/** A unified diff as text. Saved as UTF-8, it applies to files that are UTF-8; `patchBytes` serves all others too. */
export async function patchText(changes: readonly FileChange[], roots: readonly WorkspaceRoot[]): Promise<string> {
  const diffs = changes.map(async ({ file, before, after }) => {
    const mark = (await readSaved(roots, file))?.hasBom ? '\uFEFF' : '';
    return unifiedDiff(file, mark + before, mark + after);
  });
  return (await Promise.all(diffs)).join('');
}

/** A unified diff of the saved files' own bytes, which `git apply` accepts whatever their encoding. Throws if stale. */
export async function patchBytes(changes: readonly FileChange[], roots: readonly WorkspaceRoot[]): Promise<Buffer> {
  const diffs = changes.map(async ({ file, before, after }) => {
    const saved = await readSaved(roots, file);
    if (saved?.text !== before) throw new CulpritError('index', staleReason(file));
    // Latin-1 has one character for each byte, so a diff of such texts is a diff of bytes.
    const bytesOf = (text: string): string => encodeLike(saved, text).toString('latin1');
    return Buffer.from(unifiedDiff(Buffer.from(file).toString('latin1'), bytesOf(before), bytesOf(after)), 'latin1');
  });
  return Buffer.concat(await Promise.all(diffs));
}

export function staleReason(file: string): string {
  return `${file} changed while the fix was being made, so the patch no longer fits. Propose a fix again.`;
}

/** A short diff for the leader to read. */
export function describeChanges(original: Draft, draft: Draft): string {
  return [...draft].map(([file, text]) => unifiedDiff(file, original.get(file)!, text, 1)).join('');
}

/** It has no `diff --git` line: with one, `git apply` in a subfolder of a repository silently skips the file. */
function unifiedDiff(file: string, before: string, after: string, context = 3): string {
  const { hunks } = structuredPatch('', '', before, after, undefined, undefined, { context });
  if (hunks.length === 0) return '';
  const span = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  const body = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${span(oldStart, oldLines)} +${span(newStart, newLines)} @@`,
    ...lines,
  ]);
  return [`--- ${quotePath(`a/${file}`)}`, `+++ ${quotePath(`b/${file}`)}`, ...body, ''].join('\n');
}

/** Git's spelling: a tab ends a name with blanks in it, and odder names are quoted as in C. */
function quotePath(path: string): string {
  const octal = (sign: string): string => `\\${sign.charCodeAt(0).toString(8).padStart(3, '0')}`;
  const escaped = path.replace(/["\\]|[^ -\uffff]/g, octal);
  if (escaped !== path) return `"${escaped}"`;
  return path.includes(' ') ? `${path}\t` : path;
}

/** A line that is kept keeps its own end, also in a file of mixed ones. A new line takes the end of the line before. */
function withLineEndsOf(original: string, text: string): string {
  const ends = original.match(LINE_END) ?? [];
  const lines = text.split('\n');
  const newEnds: string[] = [];
  let oldIndex = 0;
  for (const { added, removed, count } of diffArrays(original.split(LINE_END), lines)) {
    for (let n = 0; n < count && !removed; n++) {
      newEnds.push(ends[added ? Math.max(0, oldIndex - 1) : oldIndex + n] ?? ends.at(-1) ?? '\n');
    }
    if (!added) oldIndex += count;
  }
  return lines.map((line, index) => (index < lines.length - 1 ? line + newEnds[index] : line)).join('');
}
