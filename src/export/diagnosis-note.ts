import type { Diagnosis } from '../protocol/model-status';

/** What holds a working model back, if anything does. */
export function diagnosisNote({ thinks, givesLogProbabilities }: Diagnosis): string | undefined {
  if (thinks) return 'The model cannot stop thinking, so its answers are slow and come without log-probabilities.';
  return givesLogProbabilities === false ? 'The server gives no log-probabilities for this model.' : undefined;
}
