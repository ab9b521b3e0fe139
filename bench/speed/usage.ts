// The use of processor and memory by this process and its workers together, from Linux's /proc.
import { readFileSync } from 'node:fs';

const SAMPLE_MILLISECONDS = 50;
const MILLISECONDS_PER_TICK = 10;

/** The time of this process and of all children that have ended. */
export function processorMilliseconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]!.split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) * MILLISECONDS_PER_TICK;
}

/** Starts sampling, and gives a function that tells the peak so far. */
export function watchMegabytes(): () => number {
  let peak = 0;
  setInterval(() => {
    const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g) ?? [];
    peak = Math.max(
      peak,
      ['self', ...children].reduce((sum, pid) => sum + residentKilobytes(pid), 0),
    );
  }, SAMPLE_MILLISECONDS).unref();
  return () => Math.max(peak, process.resourceUsage().maxRSS) / 1024;
}

function residentKilobytes(pid: string): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}
