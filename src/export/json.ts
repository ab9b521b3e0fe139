import type { Investigation } from '../protocol/investigation';

export type LocateResult = { version: 1 } & Pick<
  Investigation,
  'status' | 'match' | 'suspects' | 'files' | 'evidence' | 'model' | 'stages' | 'usage' | 'milliseconds' | 'warnings'
>;

/** The part of an investigation that is a public contract, as `locate --json` and the MCP tool give it. */
export function locateResult(investigation: Investigation): LocateResult {
  const { status, match, suspects, files, evidence, model, stages, usage, milliseconds, warnings } = investigation;
  return { version: 1, status, match, suspects, files, evidence, model, stages, usage, milliseconds, warnings };
}
