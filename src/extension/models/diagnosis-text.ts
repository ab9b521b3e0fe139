import { diagnosisNote } from '../../export/diagnosis-note';
import { counted, percent } from '../../export/phrases';
import type { Diagnosis } from '../../protocol/model-status';

/** A line for each thing that the check found out. */
export function diagnosisLines(diagnosis: Diagnosis): string[] {
  const { url, version, model, contextTokens, gpuShare, tokensPerSecond, problem } = diagnosis;
  return [
    problem && `${problem}\n`,
    `Server: ${url}`,
    version && `Version: ${version}`,
    model && `Model: ${model}`,
    contextTokens && `Context: ${counted(contextTokens, 'token')}`,
    model && `GPU: ${gpuUse(gpuShare)}`,
    tokensPerSecond && `Speed: ${tokensPerSecond.toFixed(1)} tokens a second`,
    diagnosisNote(diagnosis),
  ].filter((line): line is string => Boolean(line));
}

function gpuUse(share: number | undefined): string {
  if (share === undefined) return 'the server does not tell';
  if (share === 0) return 'not used, so the agents will be slow';
  return share === 1 ? 'holds the whole model' : `holds ${percent(share)} of the model; a smaller one would be faster`;
}
