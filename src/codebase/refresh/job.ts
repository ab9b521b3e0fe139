import { setImmediate } from 'node:timers/promises';
import { CulpritError } from '../../protocol/errors';
import type { IndexProgress } from '../../protocol/workspace';

const PROGRESS_STEPS = 100;

/** The progress and the cancellation of one refresh. */
export class Job {
  /** Whether any file has been worked on. */
  hasWorked = false;

  constructor(
    private readonly signals: readonly (AbortSignal | undefined)[],
    private readonly onProgress?: (progress: IndexProgress) => void,
  ) {}

  /** Gives way to the event loop, so that a request to cancel can arrive, and throws if one has. */
  async pause(): Promise<void> {
    await setImmediate();
    if (this.signals.some((signal) => signal?.aborted)) throw new CulpritError('cancelled', 'Indexing was cancelled.');
  }

  async begin(phase: IndexProgress['phase'], total: number): Promise<void> {
    this.onProgress?.({ phase, done: 0, total });
    await this.pause();
  }

  /** Works on `concurrency` items at a time. After a failure, those under way finish before it is thrown. */
  async forEach<Item>(
    phase: IndexProgress['phase'],
    items: readonly Item[],
    concurrency: number,
    work: (item: Item) => Promise<void>,
  ): Promise<void> {
    if (items.length === 0) return;
    await this.begin(phase, items.length);
    const step = Math.ceil(items.length / PROGRESS_STEPS);
    const failures: unknown[] = [];
    let [next, done] = [0, 0];
    const runLane = async (): Promise<void> => {
      while (next < items.length && failures.length === 0) {
        await work(items[next++]!);
        this.hasWorked = true;
        if (++done % step === 0 || done === items.length) this.onProgress?.({ phase, done, total: items.length });
        await this.pause();
      }
    };
    await Promise.all(Array.from({ length: concurrency }, () => runLane().catch((error) => failures.push(error))));
    if (failures.length > 0) throw failures[0];
  }
}
