import { lstatSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const LOCK_FILE = 'lock';
/** A save takes well under a second. An older lock is abandoned, even if its process id lives on in another program. */
const MAX_HOLD_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 25;

/**
 * Runs `write` while no other process writes in `folder`. Should a stalled holder lose the lock and write on, the
 * checksums catch what that breaks.
 */
export async function withLock(folder: string, write: () => void): Promise<void> {
  const path = join(folder, LOCK_FILE);
  while (!tryToTake(path)) {
    if (isAbandoned(path)) rmSync(path, { force: true, recursive: true });
    else await setTimeout(RETRY_MILLISECONDS);
  }
  try {
    write();
  } finally {
    rmSync(path, { force: true });
  }
}

export function isRunning(pid: number): boolean {
  try {
    // Signal 0 is not sent: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function tryToTake(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

function isAbandoned(path: string): boolean {
  try {
    if (Math.abs(Date.now() - lstatSync(path).mtimeMs) > MAX_HOLD_MILLISECONDS) return true;
    // A lock is empty for a moment while it is being taken.
    const holder = Number(readFileSync(path, 'utf8'));
    return holder > 0 && (holder === process.pid || !isRunning(holder));
  } catch {
    // It was released just now.
    return false;
  }
}
