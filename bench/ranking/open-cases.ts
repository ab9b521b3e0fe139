import { existsSync } from 'node:fs';
import { cp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { openHistory, type History } from '../../src/codebase/history/history';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { groupBy } from '../../src/ranking/collections';
import { FITTED_WEIGHTS, type Weights } from '../../src/ranking/weights';
import { reportOf, type Case } from './cases';
import { commitTime, findClone } from './clones';
import { CommitTree } from './commit-tree';
import { DEFAULT_CACHE, fileNameOf, HELD_OUT_WEIGHTS_FILE, INSTALL_DIRECTORY } from './locations';

export interface OpenOptions {
  /** The folder of clones. */
  repos: string;
  cache?: string;
  /** Keeps an index for each commit, so that later runs parse and resolve nothing. Otherwise each repository has one. */
  keepIndexes?: boolean;
  /** For indexing. */
  threads?: number;
}

/** Valid until the next case is asked for. */
export interface OpenCase {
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
  const { repos, cache = DEFAULT_CACHE, keepIndexes, threads } = options;
  const heldOut = await readHeldOutWeights();
  const times = new Map(cases.map((entry) => [entry, commitTime(findClone(repos, entry.repo), entry.commit)]));
  for (const [repo, own] of groupBy(cases, (entry) => entry.repo)) {
    const root = { name: fileNameOf(repo), path: findClone(repos, repo) };
    let previous: string | undefined;
    for (const entry of own.toSorted((left, right) => times.get(left)! - times.get(right)!)) {
      const cacheDirectory = join(cache, 'indexes', root.name, keepIndexes ? entry.commit : 'latest');
      if (previous && !existsSync(cacheDirectory)) await copyWhole(previous, cacheDirectory);
      previous = cacheDirectory;
      const tree = await CommitTree.open(root.path, entry.commit);
      const index = await WorkspaceIndex.open({
        installDirectory: INSTALL_DIRECTORY,
        roots: [root],
        cacheDirectory,
        tree,
        threads,
      });
      try {
        await index.refresh();
        const history = await openHistory([root], { revision: entry.commit, cacheDirectory });
        // The shipped weights have never seen a repository that has no held-out ones.
        const weights = heldOut[repo] ?? FITTED_WEIGHTS;
        yield { case: entry, report: reportOf(entry), codebase: index.codebase, blobs: tree.blobs, history, weights };
      } finally {
        await index.close();
        tree.close();
      }
    }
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
