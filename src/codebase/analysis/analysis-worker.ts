import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { Declaration, Outcome } from './analyzer';

export interface Task {
  kind: 'parse' | 'resolve';
  file: string;
  bytes: Uint8Array;
  /** Why an earlier thread died on it. It is not tried again. */
  problem?: string;
}

/** The answer is an outcome for each task. */
export interface WorkerRequest {
  declarations: Declaration[];
  tasks: Task[];
}

export interface WorkerSettings {
  installDirectory: string;
  /** Shared memory, whose one element counts from 1 the task that is being worked on. It is 0 between tasks. */
  currentTask: Int32Array;
}

interface Waiting {
  request: WorkerRequest;
  resolve(outcomes: Outcome[]): void;
  reject(error: Error): void;
}

/** Twice the default, so that most syntax trees die before a collection would have to copy them. */
const YOUNG_GENERATION_MEGABYTES = 96;

/** A thread that answers requests in order. If it dies on a file, another takes over, and only that file is lost. */
export class AnalysisWorker {
  private readonly waiting: Waiting[] = [];
  private declarations: Declaration[] = [];
  private thread: Worker;
  private failure?: CulpritError;
  private isClosed = false;

  constructor(private readonly installDirectory: string) {
    this.thread = this.start();
  }

  get load(): number {
    return this.waiting.length;
  }

  request(request: WorkerRequest): Promise<Outcome[]> {
    if (this.failure) return Promise.reject(this.failure);
    if (request.declarations.length > 0) this.declarations = this.declarations.concat(request.declarations);
    this.thread.postMessage(request);
    return new Promise((resolve, reject) => this.waiting.push({ request, resolve, reject }));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.thread.terminate();
  }

  private start(): Worker {
    const currentTask = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const thread = new Worker(join(this.installDirectory, 'dist', 'index-worker.js'), {
      workerData: { installDirectory: this.installDirectory, currentTask } satisfies WorkerSettings,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES },
    });
    let error: unknown;
    thread.on('message', (outcomes: Outcome[]) => this.waiting.shift()?.resolve(outcomes));
    thread.on('error', (cause) => (error = cause));
    thread.on('exit', (code) => this.recover(Atomics.load(currentTask, 0), error ?? new Error(`exit code ${code}`)));
    return thread;
  }

  private recover(taskNumber: number, cause: unknown): void {
    const stopped = `indexing thread stopped (${messageOf(cause).split('\n', 1)[0]})`;
    const fatal = this.waiting[0]?.request.tasks[taskNumber - 1];
    if (fatal && !this.isClosed) {
      fatal.problem = `its ${stopped}`;
      this.thread = this.start();
      this.waiting.forEach(({ request }, place) =>
        this.thread.postMessage(place === 0 ? { ...request, declarations: this.declarations } : request),
      );
      return;
    }
    const advice = 'Try again; if it repeats, exclude generated sources or reinstall Culprit.';
    this.failure = new CulpritError('index', `An ${stopped}. ${advice}`, { cause });
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }
}
