import { createContext, Script } from 'node:vm';

/** A file is beyond what Culprit reads. The cause lies in its content, so a second try would end alike. */
export class LimitError extends Error {}

/** A usual file needs about a thousandth of the first, and a large one a tenth of the second. */
const TIME_LIMIT = { seconds: 4, secondsPerMillionCharacters: 10 };
/** Work that got less than this share of its time on a processor was kept waiting, and gets longer. */
const FAIR_SHARE = 0.75;
const MAX_WAIT_FACTOR = 64;

const runner = new Script('work()');
const sandbox = createContext({ work: undefined });

/**
 * Ends the work on a text of `length` characters, even where it loops inside WebAssembly, which no callback reaches.
 * It is stopped wherever it is, without its `finally` blocks, and on a busy machine it may be started over.
 * Within another such call, only the outer limit counts.
 */
export function withinTimeLimit<Result>(activity: string, length: number, work: () => Result): Result {
  if (sandbox.work) return work();
  const seconds = TIME_LIMIT.seconds + Math.floor((TIME_LIMIT.secondsPerMillionCharacters * length) / 1e6);
  for (let factor = 1; factor <= MAX_WAIT_FACTOR;) {
    const before = process.cpuUsage();
    sandbox.work = work;
    try {
      return runner.runInContext(sandbox, { timeout: seconds * factor * 1000, displayErrors: false }) as Result;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    } finally {
      sandbox.work = undefined;
    }
    const { user, system } = process.cpuUsage(before);
    const share = (user + system) / 1e6 / seconds;
    if (share >= FAIR_SHARE) break;
    factor *= Math.min(Math.ceil(1 / share), 8);
  }
  throw new LimitError(`${activity} did not end within ${seconds} s`);
}
