import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { Declaration, FileAnalysis, Outcome } from './analyzer';

type Task =
  { task: 'parse' | 'resolve'; file: string; bytes: Uint8Array } | { task: 'declare'; declarations: Declaration[] };
export type WorkerRequest = Task & { id: number };
export interface WorkerReply {
  id: number;
  outcome?: Outcome;
}

/** Enough requests wait at each worker that it does not idle while the main thread is busy. */
const REQUESTS_PER_WORKER = 16;

/** Worker threads that share the files of one refresh. They start with the first request. */
export class WorkerPool implements FileAnalysis {
  readonly concurrency: number;
  private started?: AnalysisWorker[];

  constructor(
    private readonly installDirectory: string,
    private readonly size: number,
  ) {
    this.concurrency = size * REQUESTS_PER_WORKER;
  }

  async parse(file: string, content: Uint8Array): Promise<Outcome> {
    return (await this.leastBusy().request({ task: 'parse', file, bytes: detached(content) }))!;
  }

  /** Every worker needs all declarations to resolve its share. */
  async declare(all: Declaration[]): Promise<void> {
    const declarations = all.map(([file, packed]): Declaration => [file, packed && detached(packed)]);
    await Promise.all(this.workers.map((worker) => worker.request({ task: 'declare', declarations })));
  }

  async resolve(file: string, packedBodies: Uint8Array): Promise<Outcome> {
    return (await this.leastBusy().request({ task: 'resolve', file, bytes: detached(packedBodies) }))!;
  }

  async close(): Promise<void> {
    if (!this.started) return;
    await Promise.all(this.started.map((worker) => worker.close()));
    setFlagsFromString('--turbo-inlining');
  }

  private get workers(): AnalysisWorker[] {
    // Each worker has V8 optimize the parser and the resolver anew, for a life of seconds. Inlining doubles the cost of
    // that and gains nothing on such branching code. The flag is the whole process's, so `close` restores it.
    if (!this.started) setFlagsFromString('--no-turbo-inlining');
    return (this.started ??= Array.from({ length: this.size }, () => new AnalysisWorker(this.installDirectory)));
  }

  private leastBusy(): AnalysisWorker {
    return this.workers.reduce((best, worker) => (worker.waiting.size < best.waiting.size ? worker : best));
  }
}

class AnalysisWorker {
  readonly waiting = new Map<number, { resolve(outcome?: Outcome): void; reject(error: Error): void }>();
  private readonly thread: Worker;
  private failure?: CulpritError;
  private nextId = 0;

  constructor(installDirectory: string) {
    this.thread = new Worker(join(installDirectory, 'dist', 'index-worker.js'), {
      workerData: installDirectory,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: Number(process.env.YG ?? 48) },
    });
    this.thread.on('message', ({ id, outcome }: WorkerReply) => {
      this.waiting.get(id)?.resolve(outcome);
      this.waiting.delete(id);
    });
    this.thread.on('error', (error) => this.fail(error));
    this.thread.on('exit', (code) => this.fail(new Error(`exit code ${code}`)));
  }

  request(task: Task): Promise<Outcome | undefined> {
    if (this.failure) return Promise.reject(this.failure);
    const id = this.nextId++;
    this.thread.postMessage({ ...task, id } satisfies WorkerRequest);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  async close(): Promise<void> {
    await this.thread.terminate();
  }

  private fail(cause: unknown): void {
    const advice = 'Try again; if it repeats, exclude generated sources or reinstall Culprit.';
    this.failure ??= new CulpritError('index', `An indexing thread stopped (${messageOf(cause)}). ${advice}`, {
      cause,
    });
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
  }
}

/** Posting a view would copy the whole buffer behind it, which may be the entire cache. */
function detached(view: Uint8Array): Uint8Array {
  return view.length === view.buffer.byteLength ? view : new Uint8Array(view);
}
