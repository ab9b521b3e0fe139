import { statSync, utimesSync } from 'node:fs';
import { uptime } from 'node:os';

/*
 * Checksums of a large cache take longer than a search, so a file that is known to be intact is sealed: its time of
 * change is set to a minute before the machine started. Any write breaks the seal, and so does a restart, which may
 * have been a power cut.
 */
const SECONDS_BEFORE_START = 60;
/** The start is known only roughly, and some file systems keep times to two seconds. */
const TOLERANCE_SECONDS = 3;

const sealTime = (): number => Date.now() / 1000 - uptime() - SECONDS_BEFORE_START;

export function seal(path: string): void {
  try {
    utimesSync(path, new Date(), sealTime());
  } catch {
    // In a folder that cannot be changed, each start checks the file again.
  }
}

export function isSealed(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && Math.abs(stats.mtimeMs / 1000 - sealTime()) < TOLERANCE_SECONDS;
}
