import { CulpritError } from '../protocol/errors';

export { throwIfCancelled } from '../protocol/errors';

export type FaultKind =
  /** Nothing answers at the address. */
  | 'unreachable'
  /** The server wants another token, or the user has not allowed the model. */
  | 'refused'
  | 'not-found'
  | 'busy'
  | 'server-error'
  | 'out-of-memory'
  | 'stalled'
  | 'cut-short'
  /** The prompt and its reply do not fit the context. */
  | 'overflow'
  | 'bad-request'
  | 'invalid-reply'
  /** No request was sent, because earlier ones showed that the server is down. */
  | 'suspended';

export interface RetryAdvice {
  /** How long the server asked to be left alone. */
  retryAfterMilliseconds?: number;
  /** The server has failed so often that another try is not worth the wait. */
  futile?: boolean;
}

/** A call to a model that gave no usable answer. */
export class ModelFault extends CulpritError {
  constructor(
    readonly fault: FaultKind,
    message: string,
    readonly retry: RetryAdvice = {},
  ) {
    super('model', message);
    this.name = 'ModelFault';
  }
}
