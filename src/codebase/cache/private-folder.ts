import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from './lock';

const PRIVATE_FOLDER = /^culprit-private-(\d+)-\w{6}$/;
/** Covers a process id that was given out again. A process that does lose its copy builds another. */
const MAX_IDLE_MILLISECONDS = 24 * 60 * 60 * 1000;

/** A folder for this process alone. Those that killed processes left beside it are removed. */
export function createPrivateFolder(parent: string): string {
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(parent)) {
    if (isAbandoned(parent, name)) removePrivateFolder(join(parent, name));
  }
  return mkdtempSync(join(parent, `culprit-private-${process.pid}-`));
}

export function removePrivateFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // It is another user's, or Windows still has it open. A later run tries again.
  }
}

function isAbandoned(parent: string, name: string): boolean {
  const owner = PRIVATE_FOLDER.exec(name)?.[1];
  if (owner === undefined) return false;
  const changed = statSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return !isRunning(Number(owner)) || Date.now() - changed > MAX_IDLE_MILLISECONDS;
}
