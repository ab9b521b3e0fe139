import { parentPort, workerData } from 'node:worker_threads';
import { Analyzer } from './analysis/analyzer';
import type { WorkerReply, WorkerRequest } from './analysis/worker-pool';

const analyzer = new Analyzer(workerData as string);

// A rejection here ends the worker with an error, which the pool reports.
parentPort!.on('message', async (request: WorkerRequest) => {
  const reply: WorkerReply = { id: request.id };
  if (request.task === 'declare') analyzer.declare(request.declarations);
  else reply.outcome = await analyzer[request.task](request.file, request.bytes);
  parentPort!.postMessage(reply);
});
