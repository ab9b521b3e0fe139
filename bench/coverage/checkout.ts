import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Codebase } from '../../src/codebase/codebase';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { INSTALL_DIRECTORY } from '../ranking/locations';
import type { CoverageCase } from './cases';

const TESTS = 'src/test';

/** One folder and one index for a repository, moved from case to case. The clone is only read. */
export class Checkout {
  private constructor(
    readonly clone: string,
    readonly folder: string,
    private readonly index: WorkspaceIndex,
  ) {}

  static async open(clone: string, cacheDirectory: string): Promise<Checkout> {
    const path = join(cacheDirectory, 'tree');
    mkdirSync(path, { recursive: true });
    const roots = [{ name: 'case', path }];
    const index = await WorkspaceIndex.open({ installDirectory: INSTALL_DIRECTORY, roots, cacheDirectory, threads: 1 });
    return new Checkout(clone, path, index);
  }

  /** The buggy commit with the tests of its fix. */
  async moveTo({ commit, fixCommit }: CoverageCase): Promise<Codebase> {
    this.git('read-tree', '--reset', '-u', commit);
    this.git('restore', `--source=${fixCommit}`, '--staged', '--worktree', '--', TESTS);
    await this.index.refresh();
    return this.index.codebase;
  }

  /** The lines of the tests that the fix added or changed. */
  changedTestLines({ commit, fixCommit }: CoverageCase): { file: string; line: number }[] {
    const files = this.git('diff', '--unified=0', '-w', commit, fixCommit, '--', TESTS).split(/^\+\+\+ b\//m);
    return files.slice(1).flatMap((diff) =>
      [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].flatMap(([, first, count = '1']) =>
        Array.from({ length: Number(count) || 1 }, (_, at) => ({
          file: diff.split('\n', 1)[0]!,
          line: Number(first) + at,
        })),
      ),
    );
  }

  git(...words: string[]): string {
    const env = { ...process.env, GIT_INDEX_FILE: `${this.folder}.index`, GIT_WORK_TREE: this.folder };
    return execFileSync('git', ['-C', this.clone, ...words], { env, encoding: 'latin1', maxBuffer: Infinity });
  }

  close(): Promise<void> {
    return this.index.close();
  }
}
