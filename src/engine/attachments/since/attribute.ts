import { posix } from 'node:path';
import { type LoggedEdit, readEdits } from '../../../codebase/history/read-edits';
import { treeAt } from '../../../codebase/history/revisions';
import type { Edit } from '../../../protocol/attachments';
import { maxOf, sumOf } from '../../../ranking/collections';
import type { Attributed } from './changes';
import type { Checkout } from './checkouts';
import type { Difference } from './compare-file';
import { type ChangedFile, type CompareContext, compareTree } from './compare-tree';
import { tokensOf } from './tokens';

/** The code that a commit put into a file and took out of it, without blanks and comments. */
interface Rewrite {
  edit: Edit;
  added: string;
  removed: string;
}

/** Gives each difference the edit that made it: what is not yet committed, or else the commit that wrote most of it. */
export async function attribute(
  checkout: Checkout,
  since: string,
  changed: ChangedFile[],
  context: CompareContext,
): Promise<Attributed[]> {
  const files = changed.map(({ file }) => file);
  const names = files.map(({ file }) => file);
  const [logged, head] = await Promise.all([readEdits(checkout.folder, since, names), treeAt(checkout.folder, 'HEAD')]);
  const uncommitted = new Map<string, Edit>();
  for (const { blob, differences } of await compareTree({ ...checkout, files }, head.blobs, context)) {
    const edit: Edit = { by: 'uncommitted', before: blob };
    for (const { id } of differences) uncommitted.set(id, edit);
  }
  return changed.flatMap(({ file: { file }, blob, differences }) => {
    const rewrites = logged.get(posix.basename(file))!.map((edit) => rewriteOf(edit, file));
    const unknown: Edit = { by: 'unknown', before: blob };
    return differences.map((difference) => ({
      ...difference,
      edit: uncommitted.get(difference.id) ?? authorOf(difference, rewrites, file) ?? unknown,
    }));
  });
}

function rewriteOf({ edit, hunks }: LoggedEdit, file: string): Rewrite {
  const codes = hunks.map(({ added, removed }) => ({ added: codeOf(added, file), removed: codeOf(removed, file) }));
  const real = codes.filter(({ added, removed }) => added !== removed);
  return { edit, added: real.map(({ added }) => added).join(''), removed: real.map(({ removed }) => removed).join('') };
}

/** A line counts by its length, since a short one is written by many. Of equals the newest wins. */
function authorOf({ added, removed }: Difference, rewrites: Rewrite[], file: string): Edit | undefined {
  const [came, went] = [added, removed].map((lines) => lines.map((line) => codeOf(line, file)));
  const gain = (lines: string[], side: string, other: string): number =>
    sumOf(lines, (line) => (side.includes(line) ? line.length * (other.includes(line) ? 0.1 : 1) : 0));
  const gains = rewrites.map((own) => gain(came!, own.added, own.removed) + gain(went!, own.removed, own.added));
  const most = maxOf(gains, (own) => own);
  return most > 0 ? rewrites[gains.indexOf(most)]!.edit : undefined;
}

function codeOf(text: string, file: string): string {
  return tokensOf(text, file)
    .map(({ text }) => text)
    .join('');
}
