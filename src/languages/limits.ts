import { createContext, Script } from 'node:vm';

/** A file is beyond what Culprit reads. The cause lies in its content, so a second try would end alike. */
export class LimitError extends Error {}

const runner = new Script('work()');
const sandbox = createContext({ work: undefined });

/**
 * Ends `work` even where it loops inside WebAssembly, which no callback reaches. It is stopped wherever it is, and its
 * `finally` blocks do not run, so the caller must drop whatever it was changing.
 */
export function withinSeconds<Result>(seconds: number, activity: string, work: () => Result): Result {
  sandbox.work = work;
  try {
    return runner.runInContext(sandbox, { timeout: seconds * 1000, displayErrors: false }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new LimitError(`${activity} did not end within ${seconds} s`);
  } finally {
    sandbox.work = undefined;
  }
}
