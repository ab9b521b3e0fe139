import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Revision } from '../../protocol/attachments';
import { CulpritError } from '../../protocol/errors';
import { gitLog, runGit } from './run-git';

const LISTED_TAGS = 300;
const LISTED_COMMITS = 100;
const BLOBS_AT_ONCE = 100;

/** The hash of the commit that a user's text names, or else why it names none. */
export async function resolveRevision(folder: string, revision: string): Promise<{ hash: string } | { fault: string }> {
  const shallow = await runGit(folder, ['rev-parse', '--is-shallow-repository']);
  if (shallow.failure?.includes('not a git repository')) return { fault: `${folder} is not in a git repository.` };
  if (shallow.failure?.includes('ENOENT'))
    return { fault: 'An earlier version is read with git, which is not installed.' };
  if (shallow.failure) return { fault: `Git cannot read ${folder}: ${shallow.failure.trim()}` };
  if (/^[^\0\r\n]+$/.test(revision)) {
    // On standard input nothing is an option. Two steps, since a suffix would become part of a search such as `:/fix`.
    const find = async (name: string): Promise<string | undefined> =>
      /^[0-9a-f]{40,64}$/m.exec(
        (await runGit(folder, ['cat-file', '--batch-check=%(objectname)'], `${name}\n`)).text,
      )?.[0];
    const object = await find(revision);
    const hash = object && (await find(`${object}^{commit}`));
    if (hash) return { hash };
  }
  const advice = shallow.text.startsWith('true')
    ? 'It is a shallow clone: run "git fetch --unshallow --tags" there, then try again.'
    : 'Give a tag, a branch or a commit, or run "git fetch --tags" first.';
  return { fault: `${folder} has no revision ${JSON.stringify(revision)}. ${advice}` };
}

export async function isShallow(folder: string): Promise<boolean> {
  return (await runGit(folder, ['rev-parse', '--is-shallow-repository'])).text.startsWith('true');
}

/** The tags that do not come after the checked-out commit, newest first. */
export async function earlierTags(folder: string): Promise<Revision[]> {
  const format = '--format=%(refname:lstrip=2)%00%(creatordate:short)%00%(subject)';
  const filters = [['--points-at=HEAD'], ['--no-contains=HEAD']];
  const lists = await Promise.all(
    filters.map((filter) => runGit(folder, ['for-each-ref', '--sort=-creatordate', format, ...filter, 'refs/tags'])),
  );
  return lists.flatMap(({ text }) => revisionsIn(text, 'tag'));
}

export async function listRevisions(folder: string): Promise<Revision[]> {
  const [tags, log] = await Promise.all([
    earlierTags(folder),
    gitLog(folder, [`--max-count=${LISTED_COMMITS}`, '--format=%h%x00%cs%x00%s', 'HEAD', '--']),
  ]);
  return [...tags.slice(0, LISTED_TAGS), ...revisionsIn(log.text, 'commit')];
}

function revisionsIn(text: string, kind: Revision['kind']): Revision[] {
  return text.split('\n').flatMap((line) => {
    const [name, date = '', subject = ''] = line.split('\0');
    return name ? { kind, name, date, subject } : [];
  });
}

/** What a commit holds under a folder: each file's blob, and the commit of each submodule that is checked out. */
export async function treeAt(
  folder: string,
  commit: string,
): Promise<Record<'blobs' | 'submodules', Map<string, string>>> {
  const { text, failure } = await runGit(folder, ['ls-tree', '-r', '-z', '--end-of-options', commit]);
  if (failure) throw unreadable(folder, failure);
  const tree = { blobs: new Map<string, string>(), submodules: new Map<string, string>() };
  for (const [, type, hash = '', path = ''] of text.matchAll(/\d+ (\w+) (\w+)\t([^\0]+)\0/g)) {
    if (type === 'blob') tree.blobs.set(path, hash);
    else if (!path.split('/').includes('..') && existsSync(join(folder, path, '.git'))) tree.submodules.set(path, hash);
  }
  return tree;
}

export async function readBlobs(folder: string, hashes: Iterable<string>): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  for (const unread = [...new Set(hashes)]; unread.length > 0;) {
    const asked = unread.splice(0, BLOBS_AT_ONCE);
    const { text, failure } = await runGit(folder, ['cat-file', '--batch'], `${asked.join('\n')}\n`, 'latin1');
    let at = 0;
    for (const hash of asked) {
      const start = text.indexOf('\n', at) + 1;
      const size = /^\w+ blob (\d+)\n$/.exec(text.slice(at, start))?.[1];
      if (failure || size === undefined) throw unreadable(folder, failure ?? 'the clone lacks an earlier file.');
      at = start + Number(size) + 1;
      blobs.set(hash, Buffer.from(text.slice(start, at - 1), 'latin1'));
    }
  }
  return blobs;
}

function unreadable(folder: string, cause: string): CulpritError {
  const advice = 'If the clone is shallow or partial, fetch the rest of it.';
  return new CulpritError('input', `Git cannot read that version of ${folder}: ${cause.trim()} ${advice}`);
}
