import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { Declaration, Outcome, Task } from './analyzer';

export interface WorkerRequest {
  declarations: Declaration[];
  tasks: Task[];
}

/** A worker says `ready` once, and then answers each request with its outcomes. A failure is no file's fault. */
export type WorkerMessage = 'ready' | Outcome[] | { failure: string };

interface Waiting {
  request: WorkerRequest;
  resolve(outcomes: Outcome[]): void;
  reject(error: Error): void;
}

/** A worker is a process and no thread, so that it can have flags of its own, and so that its crash ends nothing else. */
const V8_FLAGS = [
  // It optimizes the parser and the resolver for a life of seconds. Inlining doubles the cost of that, and gains nothing.
  '--no-turbo-inlining',
  // Twice the default, so that most syntax trees die before a collection would have to copy them.
  '--max-semi-space-size=32',
  // The other cores have workers of their own.
  '--single-threaded-gc',
];

/** A process that answers requests in order. If it dies on a file, another takes over, and only that file is lost. */
export class AnalysisWorker {
  private waiting: Waiting[] = [];
  private declarations: Declaration[] = [];
  private child!: ChildProcess;
  private ended!: Promise<void>;
  private failure?: CulpritError;

  constructor(private readonly installDirectory: string) {
    this.start();
  }

  get load(): number {
    return this.waiting.length;
  }

  request(request: WorkerRequest): Promise<Outcome[]> {
    if (request.declarations.length > 0) this.declarations = this.declarations.concat(request.declarations);
    return new Promise((resolve, reject) => this.send({ request, resolve, reject }));
  }

  async close(): Promise<void> {
    this.fail('it was closed');
    await this.ended;
  }

  private send(waiting: Waiting): void {
    if (this.failure) return waiting.reject(this.failure);
    this.waiting.push(waiting);
    // A request that cannot be sent is sent again once the process has been replaced.
    this.child.send(waiting.request, () => undefined);
  }

  private start(): void {
    const child = fork(join(this.installDirectory, 'dist', 'index-worker.js'), [this.installDirectory], {
      execArgv: V8_FLAGS,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    let isReady = false;
    child.on('message', (message: WorkerMessage) => {
      if (message === 'ready') isReady = true;
      else if (Array.isArray(message)) this.waiting.shift()?.resolve(message.map(detached));
      else this.fail(message.failure);
    });
    this.child = child;
    this.ended = new Promise((resolve) => {
      child.on('error', (error) => resolve(this.fail(messageOf(error))));
      child.on('close', (code, signal) => {
        const cause = signal === 'SIGABRT' ? 'most likely out of memory' : (signal ?? `exit code ${code}`);
        resolve(
          isReady && this.waiting[0]?.request.tasks.length && !this.failure ? this.replace(cause) : this.fail(cause),
        );
      });
    });
  }

  /** The tasks of the request that it died on are sent one by one, which shows the file that is to blame. */
  private replace(cause: string): void {
    const [{ request, resolve, reject }, ...later] = this.waiting as [Waiting, ...Waiting[]];
    const { declarations } = this;
    [this.waiting, this.declarations] = [[], []];
    this.start();
    // A failure reaches every request that waits behind this one.
    this.request({ declarations, tasks: [] }).catch(() => undefined);
    if (request.tasks.length === 1) {
      resolve([{ problem: `its indexing process stopped (${cause})`, isLasting: true }]);
    } else {
      const singly = request.tasks.map((task) => this.request({ declarations: [], tasks: [task] }));
      Promise.all(singly).then((outcomes) => resolve(outcomes.flat()), reject);
    }
    for (const waiting of later) this.send(waiting);
  }

  private fail(cause: string): void {
    const advice = 'Try again; if it repeats, exclude generated sources or reinstall Culprit.';
    this.failure ??= new CulpritError('index', `An indexing process stopped (${cause.split('\n', 1)[0]}). ${advice}`);
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
    this.child.kill('SIGKILL');
  }
}

/** What arrives is a view of the whole message, on no particular boundary. */
function detached(outcome: Outcome): Outcome {
  return 'bytes' in outcome ? { bytes: new Uint8Array(outcome.bytes) } : outcome;
}
