import { join, sep } from 'node:path';
import type { Codebase } from '../../codebase/codebase';
import { CulpritError } from '../../protocol/errors';
import type { RepairRequest } from '../../protocol/repair';
import { splitWorkspaceFile, type WorkspaceRoot } from '../../protocol/workspace';
import { withWrittenResults } from '../../running/results/written-results';
import { removeTree } from '../../running/scratch/remove-tree';
import { DEFAULT_TIMEOUT_SECONDS, Scratch, type ScratchOptions } from '../../running/scratch/scratch';
import { whyNotStarted } from '../../running/scratch/shell';
import { copyWorkspace } from '../../running/scratch/workspace-copy';
import { changesOf } from '../patch';
import { encodeLike, readSaved, unsavedContents } from '../saved-files';
import type { Draft, Scope } from '../scope';
import { type CheckResult, checkResultOf } from './check-result';

export interface CheckSetup extends ScratchOptions {
  check: NonNullable<RepairRequest['check']>;
  scope: Scope;
  roots: readonly WorkspaceRoot[];
  codebase: Codebase;
}

/**
 * Runs the user's command on drafts. The workspace is copied once, and each run has a fresh copy of that copy, so that
 * only the draft differs between runs: not what the user edits meanwhile, nor what an earlier run left.
 */
export class Checker {
  private runs = 0;
  private scratch: Promise<Scratch> | undefined;
  private start: Promise<WorkspaceRoot[]> | undefined;

  constructor(private readonly setup: CheckSetup) {}

  async run(draft: Draft): Promise<CheckResult> {
    const { check, scope, roots, signal } = this.setup;
    const scratch = await (this.scratch ??= Scratch.open(this.setup));
    const start = await (this.start ??= this.copyStart(scratch));
    const contents = new Map<string, Uint8Array>();
    for (const { file, after } of changesOf(scope, draft)) {
      contents.set(file, encodeLike(await readSaved(roots, file), after));
    }

    const folder = join(scratch.folder, `run-${this.runs++}`);
    try {
      const copies = await copyWorkspace(start, folder, contents, signal);
      const directory = splitWorkspaceFile(copies, scope.files[0]!.file)!.root.path;
      const { command, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = check;
      const result = await withWrittenResults(folder, () => scratch.run(command, { directory, timeoutSeconds }));
      result.output = result.output.replaceAll(directory + sep, '').replaceAll(folder, '..');
      const refusal = draft === scope.original && whyNotStarted(command, result);
      if (refusal) {
        throw new CulpritError(
          'input',
          `The check command could not be started (${refusal}). Correct it, or give none.`,
        );
      }
      return checkResultOf(result, timeoutSeconds);
    } finally {
      await removeTree(folder);
    }
  }

  async close(): Promise<void> {
    await (await this.scratch?.catch(() => undefined))?.close();
  }

  private async copyStart({ folder }: Scratch): Promise<WorkspaceRoot[]> {
    const { roots, codebase, signal } = this.setup;
    return copyWorkspace(roots, join(folder, 'start'), await unsavedContents(codebase, roots), signal);
  }
}
