import { earlierTags, isShallow, resolveRevision, treeAt } from '../../../codebase/history/revisions';
import type { SinceRequest } from '../../../protocol/attachments';
import { CulpritError } from '../../../protocol/errors';
import type { AttachContext, Attached } from '../attach';
import { attribute } from './attribute';
import { type Attributed, changesOf } from './changes';
import { checkoutsOf, requireGit } from './checkouts';
import { compareTree } from './compare-tree';
import { tagFitting, versionsThatWorked } from './named-version';

const UNSHALLOW = 'Run "git fetch --unshallow --tags" there.';

/** A revision that no repository of the workspace has is refused. */
export async function attachSince({ revision: given }: SinceRequest, context: AttachContext): Promise<Attached> {
  if (given === null) return { attachments: [], warnings: [] };
  requireGit(context);
  const revision = given.trim();
  context.onProgress(`Comparing with ${revision}`);
  const files = context.codebase.files.filter(({ isTest }) => context.includeTests || !isTest);
  const checkouts = checkoutsOf(context.roots, files);
  const recorded = new Map<string, string>();
  const [differences, faults, warnings]: [Attributed[][], string[], string[]] = [[], [], []];
  for (const checkout of checkouts) {
    const found = await resolveRevision(checkout.folder, recorded.get(checkout.prefix) ?? revision);
    if ('fault' in found) {
      faults.push(found.fault);
      continue;
    }
    const { blobs, submodules } = await treeAt(checkout.folder, found.hash);
    for (const [path, commit] of submodules) recorded.set(`${checkout.prefix}${path}/`, commit);
    const own = await attribute(checkout, found.hash, await compareTree(checkout, blobs, context), context);
    differences.push(own);
    if (own.some(({ edit }) => edit.by === 'unknown') && (await isShallow(checkout.folder))) {
      warnings.push(`${checkout.folder} is a shallow clone, so some changes name no commit. ${UNSHALLOW}`);
    }
  }
  if (differences.length === 0 && faults.length > 0) throw new CulpritError('input', faults.join(' '));
  warnings.push(...faults.map((fault) => `A part of the workspace was not compared. ${fault}`));
  const changes = changesOf(revision, differences.flat());
  if (changes.places.length === 0) {
    warnings.push(
      `No place changed since ${revision}. The cause may be removed code, a dependency, the build or the data.`,
    );
  }
  return { attachments: [changes], warnings };
}

/** The user did not ask for this, so a failure is only a warning. */
export async function attachNamedVersion(context: AttachContext): Promise<Attached> {
  const { report, roots, useHistory = true } = context;
  const versions = useHistory ? versionsThatWorked(report) : [];
  if (versions.length === 0) return { attachments: [], warnings: [] };
  const tags = (await Promise.all(roots.map(({ path }) => earlierTags(path)))).flat().map(({ name }) => name);
  const packages = new Set(context.codebase.files.map(({ packageName }) => packageName.split('.', 3).join('.')));
  const names = [...roots.map(({ name }) => name), ...[...packages].map((name) => name.split('.').at(-1)!)];
  const revision = tagFitting(versions, tags, names);
  if (!revision) {
    const own = versions.find(({ product }) => !product);
    const isCut = own && (await Promise.all(roots.map(({ path }) => isShallow(path)))).includes(true);
    const warning = `The report says that ${own?.number} worked, but this shallow clone has no such tag. ${UNSHALLOW}`;
    return { attachments: [], warnings: isCut ? [warning] : [] };
  }
  try {
    const { attachments, warnings } = await attachSince({ kind: 'since', revision }, context);
    return { attachments: attachments.map((changes) => ({ ...changes, isFromReport: true })), warnings };
  } catch (error) {
    if (!(error instanceof CulpritError) || error.kind !== 'input') throw error;
    return { attachments: [], warnings: [`The report says that ${revision} worked. ${error.message}`] };
  }
}
