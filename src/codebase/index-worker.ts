import { messageOf } from '../protocol/errors';
import type { WorkerMessage, WorkerRequest } from './analysis/analysis-worker';
import { Analyzer } from './analysis/analyzer';

const analyzer = new Analyzer(process.argv[2]!);

/** The next request waits for this, so that an answer is not lost with a later crash. */
function send(message: WorkerMessage): Promise<unknown> {
  return new Promise((resolve) =>
    process.send!(message, (error: Error | null) => (error ? process.exit() : resolve(0))),
  );
}

async function answer({ declarations, tasks }: WorkerRequest): Promise<WorkerMessage> {
  analyzer.declare(declarations);
  return analyzer.analyzeAll(tasks);
}

let previous = send('ready');
process.on('message', (request: WorkerRequest) => {
  previous = previous.then(() => answer(request)).then(send, (error: unknown) => send({ failure: messageOf(error) }));
});
process.on('disconnect', () => process.exit());
// A terminal interrupts the whole group of processes, and it is for the parent to end the work.
process.on('SIGINT', () => undefined);
