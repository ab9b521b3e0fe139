import { existsSync } from 'node:fs';
import { cp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { CommitStore } from '../../src/codebase/history/commit-store';
import { historyAt, type History } from '../../src/codebase/history/history';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { groupBy } from '../../src/ranking/collections';
import { FITTED_WEIGHTS, type Weights } from '../../src/ranking/weights';
import { reportOf, type Case } from './cases';
import { commitTimes, findClone, isAncestor } from './clones';
import { CommitTree } from './commit-tree';
import { DEFAULT_CACHE, fileNameOf, HELD_OUT_WEIGHTS_FILE, INSTALL_DIRECTORY } from './locations';
import { movedBack } from './shared-trees';

export interface OpenOptions {
  /** The folder of clones. */
  repos: string;
  cache?: string;
  /** Keeps an index for each commit, so that later runs parse and resolve nothing. Otherwise each repository has one. */
  keepIndexes?: boolean;
  /** Up to this many cases in a row are ranked in the sources of the first. Each still has its own history. */
  shareTrees?: number;
  /** For indexing. */
  threads?: number;
}

/** Valid until the next case is asked for. */
export interface OpenCase {
  /** Its lines are those of `codebase`. */
  case: Case;
  report: string;
  codebase: Codebase;
  /** Each file's blob hash. */
  blobs: ReadonlyMap<string, string>;
  history?: History;
  /** Fitted without this case's repository. */
  weights: Weights;
}

/** Yields each case as its commit stood. A repository's cases come in date order, so that few files change between them. */
export async function* openCases(cases: Case[], options: OpenOptions): AsyncGenerator<OpenCase> {
  const heldOut = await readHeldOutWeights();
  const walks = [...groupBy(cases, ({ repo }) => repo)].map(([repo, own]) => {
    const commits = own.map(({ commit }) => commit);
    const times = commitTimes(findClone(options.repos, repo), commits);
    return { repo, own: own.toSorted((left, right) => times.get(left.commit)! - times.get(right.commit)!) };
  });
  for (const { repo, own } of walks.sort((left, right) => left.own.length - right.own.length)) {
    // The shipped weights have never seen a repository that has no held-out ones.
    yield* walk(repo, own, heldOut[repo] ?? FITTED_WEIGHTS, options);
  }
}

async function* walk(repo: string, cases: Case[], weights: Weights, options: OpenOptions): AsyncGenerator<OpenCase> {
  const { repos, cache = DEFAULT_CACHE, keepIndexes, shareTrees = 1, threads } = options;
  const roots = [{ name: fileNameOf(repo), path: findClone(repos, repo) }];
  const { name, path } = roots[0]!;
  const store = await CommitStore.open(join(cache, 'commits', name));
  const tree = new CommitTree(path);
  const waiting = new Set(cases);
  let index: WorkspaceIndex | undefined;
  let previous: string | undefined;
  try {
    for (const first of waiting) {
      const cacheDirectory = join(cache, 'indexes', name, keepIndexes ? first.commit : 'latest');
      if (!index || cacheDirectory !== previous) {
        await index?.close();
        if (previous && !existsSync(cacheDirectory)) await copyWhole(previous, cacheDirectory);
        index = await WorkspaceIndex.open({
          installDirectory: INSTALL_DIRECTORY,
          roots,
          cacheDirectory,
          tree,
          threads,
        });
        previous = cacheDirectory;
      }
      await tree.moveTo(first.commit);
      await index.refresh();
      const { codebase } = index;
      for (const entry of [...waiting].slice(0, shareTrees)) {
        // An ancestor of a case's commit cannot hold its fix. A case that does not fit this tree waits for a later one.
        const shown =
          entry.commit === first.commit
            ? entry
            : isAncestor(path, first.commit, entry.commit) && (await movedBack(entry, tree, codebase));
        if (!shown) continue;
        waiting.delete(entry);
        const history = await historyAt(roots, entry.commit, store);
        yield { case: shown, report: reportOf(entry), codebase, blobs: tree.blobs, history, weights };
      }
    }
  } finally {
    await Promise.all([index?.close(), store.save()]);
    tree.close();
  }
}

async function readHeldOutWeights(): Promise<Record<string, Weights>> {
  return JSON.parse(await readFile(HELD_OUT_WEIGHTS_FILE, 'utf8'));
}

/** An interrupted copy must not pass for an index. */
async function copyWhole(from: string, to: string): Promise<void> {
  await rm(`${to}.partial`, { recursive: true, force: true });
  await cp(from, `${to}.partial`, { recursive: true });
  await rename(`${to}.partial`, to);
}
