/** `input` is the user's to correct (exit code 2); the others end the command line with 1. */
export type ErrorKind = 'input' | 'model' | 'index' | 'cancelled';

/** A failure whose message is written for the user: it names the cause and the next step. */
export class CulpritError extends Error {
  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'CulpritError';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new CulpritError('cancelled', 'Stopped.');
}
