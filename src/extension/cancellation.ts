import { CulpritError } from '../protocol/errors';

interface CancellationToken {
  isCancellationRequested: boolean;
  onCancellationRequested(listener: () => void): unknown;
}

/** Whether the user asked for the work to end, which is no failure. VS Code names its own such error `Canceled`. */
export function isCancellation(error: unknown): boolean {
  if (error instanceof CulpritError) return error.kind === 'cancelled';
  return error instanceof Error && ['AbortError', 'Canceled'].includes(error.name);
}

export function signalOf(token: CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}
