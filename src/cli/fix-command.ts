import { Command } from 'commander';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { patchBytes } from '../engine/services';
import { CulpritError } from '../protocol/errors';
import type { Repair, RepairRequest } from '../protocol/repair';
import { workspaceFile, type WorkspaceRoot } from '../protocol/workspace';
import {
  budgetOf,
  modelSettingsOf,
  withBudgetOptions,
  withModelOptions,
  type BudgetFlags,
  type ModelFlags,
} from './model-options';
import { positiveInteger } from './option-values';
import { readReportArgument } from './report-input';
import { print, printJson, tell, withVisibleControls } from './terminal';
import { rootsOf, withEngine, withWorkspaceOptions, type WorkspaceFlags } from './workspace-options';

interface FixFlags extends WorkspaceFlags, ModelFlags, BudgetFlags {
  file?: string;
  check?: string;
  checkTimeout?: number;
  json?: boolean;
}

export function fixCommand(): Command {
  const command = new Command('fix')
    .description('propose a patch, printed as a unified diff; the workspace is not changed')
    .argument('[report]', 'a text file, or - for standard input (the default without --file)')
    .option('--file <path>', "the source file to fix, instead of the report's top suspect")
    .option('--check <command>', 'a command that shows the failure; runs model-written code in a copy, not a sandbox')
    .option('--check-timeout <seconds>', 'the time limit of each run of the check', positiveInteger)
    .option('--json', 'print the status, the patch and the rounds as JSON');
  return withBudgetOptions(withModelOptions(withWorkspaceOptions(command))).action(runFix);
}

async function runFix(path: string | undefined, flags: FixFlags): Promise<void> {
  const request: RepairRequest = {
    target: flags.file === undefined ? undefined : { file: findTarget(flags.file, rootsOf(flags)) },
    report: path === undefined && flags.file !== undefined ? undefined : await readReportArgument(path),
    check: flags.check === undefined ? undefined : { command: flags.check, timeoutSeconds: flags.checkTimeout },
    models: modelSettingsOf(flags),
    budget: budgetOf(flags),
  };
  const repair = await withEngine(flags, (engine, signal) => engine.repair({ id: randomUUID(), request }, signal));
  const { patch, reason, analysis, baseline, rounds, usage } = repair;
  const status = repair.status === 'verified' || repair.status === 'unverified' ? repair.status : 'failed';
  if (flags.json) await printJson({ version: 1, status, patch, reason, analysis, baseline, rounds, usage });
  else await printPatch(repair, rootsOf(flags));
  tell(`${status}${reason ? `: ${reason}` : ''}`);
  if (status === 'failed') process.exitCode = 1;
}

/** A terminal gets a patch to read, in which nothing can hide. A pipe or a file gets the bytes that apply. */
async function printPatch({ changes, patch }: Repair, roots: WorkspaceRoot[]): Promise<void> {
  const bytes = await patchBytes(changes, roots);
  if (!process.stdout.isTTY) return print(bytes);
  const shown = withVisibleControls(patch);
  await print(shown);
  if (shown !== patch) tell('The patch holds control characters, shown as <U+…>. Redirect it to a file to apply it.');
}

/** The path may be relative to the current folder, as a shell completes it, or to the workspace, as `locate` prints it. */
function findTarget(path: string, roots: WorkspaceRoot[]): string {
  const existing = [resolve(path), ...roots.map((root) => resolve(root.path, path))].filter(existsSync);
  for (const absolute of existing) {
    for (const root of roots) {
      const inside = relative(root.path, absolute).split(sep);
      if (inside[0] !== '..' && !isAbsolute(inside.join(sep))) return workspaceFile(roots, root, inside.join('/'));
    }
  }
  const cause = existing.length > 0 ? 'is outside the workspace' : 'does not exist';
  throw new CulpritError('input', `The file ${path} ${cause}. Check --file and --workspace.`);
}
