import { declaredEncodingsOf } from '../../../codebase/files/declared-encodings';
import { listRevisions, readBlobs } from '../../../codebase/history/revisions';
import { decodeSource } from '../../../codebase/source-text';
import type { Edit, EditTexts, Revision } from '../../../protocol/attachments';
import { CulpritError } from '../../../protocol/errors';
import { splitWorkspaceFile } from '../../../protocol/workspace';
import { pathOf } from '../../../repair/saved-files';
import { checkoutFolderOf, type GitWorkspace, requireGit } from './checkouts';

/** What a user may choose the last good version from. */
export async function revisionsOf(workspace: GitWorkspace): Promise<Revision[]> {
  requireGit(workspace);
  const all = (await Promise.all(workspace.roots.map(({ path }) => listRevisions(path)))).flat();
  if (all.length === 0) throw new CulpritError('input', 'Git finds no commits here, so there is no earlier version.');
  const distinct = [...new Map(all.map((revision) => [revision.name, revision])).values()];
  return distinct.sort((left, right) => right.kind.localeCompare(left.kind) || right.date.localeCompare(left.date));
}

export async function editTexts(workspace: GitWorkspace, file: string, { before, after }: Edit): Promise<EditTexts> {
  requireGit(workspace);
  const { roots } = workspace;
  const hashes = [before, after].filter((hash) => hash !== undefined);
  const blobs = await readBlobs(checkoutFolderOf(roots, file), hashes);
  const encodings = declaredEncodingsOf(pathOf(roots, file), splitWorkspaceFile(roots, file)!.root);
  const textOf = (hash?: string): string | undefined => hash && decodeSource(blobs.get(hash)!, encodings).text;
  return { before: textOf(before) ?? '', after: textOf(after) };
}
