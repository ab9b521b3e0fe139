import { setImmediate } from 'node:timers/promises';
import { AnalysisWorker } from './analysis-worker';
import type { Declaration, FileAnalysis, Outcome, Task } from './analyzer';

/** A message for each file would cost the main thread a fifth of the time that parsing takes. */
const TASKS_PER_REQUEST = 24;
/** Enough requests wait at each worker that it does not idle while the main thread is busy. */
const REQUESTS_PER_WORKER = 3;

/** Workers that share the files of one refresh. They start with the first request. */
export class WorkerPool implements FileAnalysis {
  readonly concurrency: number;
  private started?: AnalysisWorker[];
  /** The tasks that are being gathered for the next request. */
  private batch?: { tasks: Task[]; outcomes: Promise<Outcome[]> };

  constructor(
    private readonly installDirectory: string,
    private readonly size: number,
  ) {
    this.concurrency = size * REQUESTS_PER_WORKER * TASKS_PER_REQUEST;
  }

  /** Every worker needs all declarations to resolve its share. */
  async declare(declarations: Declaration[]): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.request({ declarations, tasks: [] })));
  }

  async close(): Promise<void> {
    await Promise.all(this.started?.map((worker) => worker.close()) ?? []);
  }

  async analyze(task: Task): Promise<Outcome> {
    if (!this.batch || this.batch.tasks.length === TASKS_PER_REQUEST) {
      const tasks: Task[] = [];
      this.batch = { tasks, outcomes: this.sendSoon(tasks) };
    }
    const place = this.batch.tasks.push(task) - 1;
    return (await this.batch.outcomes)[place]!;
  }

  private async sendSoon(tasks: Task[]): Promise<Outcome[]> {
    await setImmediate();
    if (this.batch?.tasks === tasks) this.batch = undefined;
    const leastBusy = this.workers.reduce((best, worker) => (worker.load < best.load ? worker : best));
    return leastBusy.request({ declarations: [], tasks });
  }

  private get workers(): AnalysisWorker[] {
    return (this.started ??= Array.from({ length: this.size }, () => new AnalysisWorker(this.installDirectory)));
  }
}
