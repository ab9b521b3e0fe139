import { attachmentOf } from '../protocol/attachments';
import type { Investigation } from '../protocol/investigation';

export type LocateResult = {
  version: 1;
  test?: { name: string; command: string };
  since?: { revision: string; isFromReport: boolean; changedPlaces: number };
} & Pick<
  Investigation,
  | 'status'
  | 'match'
  | 'suspects'
  | 'files'
  | 'evidence'
  | 'model'
  | 'stages'
  | 'usage'
  | 'milliseconds'
  | 'warnings'
  | 'question'
>;

/** The part of an investigation that is a public contract, as `locate --json` and the MCP tool give it. */
export function locateResult(investigation: Investigation): LocateResult {
  const { status, match, suspects, files, evidence, model, stages, usage, milliseconds, warnings } = investigation;
  const ran = attachmentOf(investigation.attachments, 'failing-test');
  const test = ran && { test: { name: ran.name, command: ran.command } };
  const changes = attachmentOf(investigation.attachments, 'changes');
  const since = changes && {
    since: {
      revision: changes.since,
      isFromReport: changes.isFromReport ?? false,
      changedPlaces: changes.places.length,
    },
  };
  return {
    version: 1,
    status,
    match,
    suspects,
    files,
    evidence,
    model,
    stages,
    usage,
    milliseconds,
    warnings,
    question: investigation.question,
    ...test,
    ...since,
  };
}
