import { CulpritError } from '../../protocol/errors';

/** The engine's process ended without being asked to. */
export class EngineCrash extends CulpritError {
  constructor(cause: string) {
    super('index', `Culprit's engine stopped unexpectedly (${cause}).`);
  }
}
