import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { Declaration, FileAnalysis, Outcome } from './analyzer';

interface Task {
  kind: 'parse' | 'resolve';
  file: string;
  bytes: Uint8Array;
}

/** The answer is an outcome for each task. */
export interface WorkerRequest {
  declarations: Declaration[];
  tasks: Task[];
}

/** A message for each file would cost the main thread a fifth of the time that parsing takes. */
const TASKS_PER_REQUEST = 24;
/** Enough requests wait at each worker that it does not idle while the main thread is busy. */
const REQUESTS_PER_WORKER = 3;
/** Twice the default, so that most syntax trees die before a collection would have to copy them. */
const YOUNG_GENERATION_MEGABYTES = 96;

/** Worker threads that share the files of one refresh. They start with the first request. */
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

  parse(file: string, content: Uint8Array): Promise<Outcome> {
    return this.submit({ kind: 'parse', file, bytes: detached(content) });
  }

  /** Every worker needs all declarations to resolve its share. */
  async declare(all: Declaration[]): Promise<void> {
    const declarations = all.map(([file, packed]): Declaration => [file, packed && detached(packed)]);
    await Promise.all(this.workers.map((worker) => worker.request({ declarations, tasks: [] })));
  }

  resolve(file: string, packedBodies: Uint8Array): Promise<Outcome> {
    return this.submit({ kind: 'resolve', file, bytes: detached(packedBodies) });
  }

  async close(): Promise<void> {
    if (!this.started) return;
    await Promise.all(this.started.map((worker) => worker.close()));
    setFlagsFromString('--turbo-inlining');
  }

  private async submit(task: Task): Promise<Outcome> {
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
    // Each worker has V8 optimize the parser and the resolver anew, for a life of seconds. Inlining doubles the cost of
    // that and gains nothing on such branching code. The flag is the whole process's, so `close` restores it.
    if (!this.started) setFlagsFromString('--no-turbo-inlining');
    return (this.started ??= Array.from({ length: this.size }, () => new AnalysisWorker(this.installDirectory)));
  }
}

class AnalysisWorker {
  private readonly waiting: { resolve(outcomes: Outcome[]): void; reject(error: Error): void }[] = [];
  private readonly thread: Worker;
  private failure?: CulpritError;

  constructor(installDirectory: string) {
    this.thread = new Worker(join(installDirectory, 'dist', 'index-worker.js'), {
      workerData: installDirectory,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES },
    });
    this.thread.on('message', (outcomes: Outcome[]) => this.waiting.shift()?.resolve(outcomes));
    this.thread.on('error', (error) => this.fail(error));
    this.thread.on('exit', (code) => this.fail(new Error(`exit code ${code}`)));
  }

  get load(): number {
    return this.waiting.length;
  }

  request(request: WorkerRequest): Promise<Outcome[]> {
    if (this.failure) return Promise.reject(this.failure);
    this.thread.postMessage(request);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    await this.thread.terminate();
  }

  private fail(cause: unknown): void {
    const reason = messageOf(cause).split('\n', 1)[0];
    const advice = 'Try again; if it repeats, exclude generated sources or reinstall Culprit.';
    this.failure ??= new CulpritError('index', `An indexing thread stopped (${reason}). ${advice}`, { cause });
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }
}

/** Posting a view would copy the whole buffer behind it, which may be the entire cache. */
function detached(view: Uint8Array): Uint8Array {
  return view.length === view.buffer.byteLength ? view : new Uint8Array(view);
}
