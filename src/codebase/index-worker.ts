import { parentPort, workerData } from 'node:worker_threads';
import type { WorkerRequest, WorkerSettings } from './analysis/analysis-worker';
import { Analyzer, type Outcome } from './analysis/analyzer';

const { installDirectory, currentTask } = workerData as WorkerSettings;
const analyzer = new Analyzer(installDirectory);
let previous = Promise.resolve();

async function answer({ declarations, tasks }: WorkerRequest): Promise<void> {
  analyzer.declare(declarations);
  const outcomes: Outcome[] = [];
  for (const { kind, file, bytes, problem } of tasks) {
    Atomics.store(currentTask, 0, outcomes.length + 1);
    outcomes.push(problem ? { problem, isLasting: true } : await analyzer[kind](file, bytes));
  }
  Atomics.store(currentTask, 0, 0);
  const buffers = outcomes.flatMap((outcome) => ('bytes' in outcome ? [outcome.bytes.buffer] : []));
  parentPort!.postMessage(outcomes, buffers);
}

// Requests are answered in order. A rejection, as from a missing grammar, is no file's fault and ends the refresh.
parentPort!.on('message', (request: WorkerRequest) => {
  previous = previous
    .then(() => answer(request))
    .catch((error: unknown) => {
      Atomics.store(currentTask, 0, 0);
      throw error;
    });
});
