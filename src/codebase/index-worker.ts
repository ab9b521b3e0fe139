import { parentPort, workerData } from 'node:worker_threads';
import { Analyzer, type Outcome } from './analysis/analyzer';
import type { WorkerRequest } from './analysis/worker-pool';

const analyzer = new Analyzer(workerData as string);
let previous = Promise.resolve();

async function answer({ declarations, tasks }: WorkerRequest): Promise<void> {
  analyzer.declare(declarations);
  const outcomes: Outcome[] = [];
  for (const { kind, file, bytes } of tasks) outcomes.push(await analyzer[kind](file, bytes));
  const buffers = outcomes.flatMap((outcome) => ('bytes' in outcome ? [outcome.bytes.buffer] : []));
  parentPort!.postMessage(outcomes, buffers);
}

// Requests are answered in order. A rejection ends the worker with an error, which the pool reports.
parentPort!.on('message', (request: WorkerRequest) => {
  previous = previous.then(() => answer(request));
});
