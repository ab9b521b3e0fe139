import { existsSync } from 'node:fs';
import { cp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { CommitStore } from '../../src/codebase/history/commit-store';
import { historyAt, type History } from '../../src/codebase/history/history';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { groupBy } from '../../src/ranking/collections';
import type { Weights } from '../../src/ranking/weights';
import { reportOf, type Case } from './cases';
import { commitTimes, findClone } from './clones';
import { CommitTree } from './commit-tree';
import { readHeldOutWeights } from './held-out';
import { DEFAULT_CACHE, fileNameOf, INSTALL_DIRECTORY } from './locations';
import { casesThatMayShare, movedBack } from './shared-trees';

export interface OpenOptions {
  /** The folder of clones. */
  repos: string;
  cache?: string;
  /** Keeps an index for each commit, so that later runs parse and resolve nothing. Otherwise none is saved. */
  keepIndexes?: boolean;
  /** Up to this many cases in a row are ranked in the sources of the first. Each still has its own history. */
  shareTrees?: number;
  /** Above 1, cases are left out rather than a tree indexed for fewer than this. Otherwise every case is yielded. */
  leastSharing?: number;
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
    return { repo, own, times: commitTimes(findClone(options.repos, repo), commits) };
  });
  for (const { repo, own, times } of walks.sort((left, right) => left.own.length - right.own.length)) {
    for await (const open of walk(repo, own, times, options)) yield { ...open, weights: heldOut(repo) };
  }
}

async function* walk(
  repo: string,
  cases: Case[],
  times: Map<string, number>,
  options: OpenOptions,
): AsyncGenerator<Omit<OpenCase, 'weights'>> {
  const { repos, cache = DEFAULT_CACHE, keepIndexes, shareTrees = 1, leastSharing = 1, threads } = options;
  const [name, path] = [fileNameOf(repo), findClone(repos, repo)];
  const roots = [{ name, path }];
  const store = await CommitStore.open(join(cache, 'commits', name));
  const tree = new CommitTree(path);
  const settings = { installDirectory: INSTALL_DIRECTORY, roots, tree, threads, transient: !keepIndexes };
  const waiting = new Set(cases.toSorted((left, right) => times.get(left.commit)! - times.get(right.commit)!));
  let index: WorkspaceIndex | undefined;
  let previous: string | undefined;
  try {
    for (const first of waiting) {
      const batch = casesThatMayShare(path, [...waiting].slice(0, shareTrees), times);
      if (batch.length < leastSharing) {
        waiting.delete(first);
        continue;
      }
      const cacheDirectory = join(cache, 'indexes', name, keepIndexes ? first.commit : '');
      if (!index || cacheDirectory !== previous) {
        await index?.close();
        if (previous && !existsSync(cacheDirectory)) await copyWhole(previous, cacheDirectory);
        index = await WorkspaceIndex.open({ ...settings, cacheDirectory });
        previous = cacheDirectory;
      }
      await tree.moveTo(first.commit);
      await index.refresh();
      const { codebase } = index;
      for (const entry of batch) {
        const shown = entry.commit === first.commit ? entry : await movedBack(entry, tree, codebase);
        if (shown || leastSharing > 1) waiting.delete(entry);
        if (!shown) continue;
        const history = await historyAt(roots, entry.commit, store);
        yield { case: shown, report: reportOf(entry), codebase, blobs: tree.blobs, history };
      }
    }
  } finally {
    await Promise.all([index?.close(), store.save()]);
    tree.close();
  }
}

/** An interrupted copy must not pass for an index. */
async function copyWhole(from: string, to: string): Promise<void> {
  await rm(`${to}.partial`, { recursive: true, force: true });
  await cp(from, `${to}.partial`, { recursive: true });
  await rename(`${to}.partial`, to);
}
