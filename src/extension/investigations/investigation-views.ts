import { alsoNeedsChanging } from '../../export/standing';
import type { Investigation, Suspect } from '../../protocol/investigation';

/** The suspects that are marked in the code. Once the fault is found, only those that the fix must change are left. */
export function openSuspects({ suspects, solution }: Investigation): Suspect[] {
  return suspects.filter(({ id, hypothesis }) => !solution || id === solution.id || alsoNeedsChanging(hypothesis));
}

/** The lines to look at: those that the agents blame, or else those that an attachment or the report points to. */
export function suspectLines(suspect: Suspect, { evidence }: Investigation): number[] {
  const blamed = suspect.hypothesis?.suspectLines ?? [];
  const reported = [...evidence.frames, ...evidence.messages].filter(({ id }) => id === suspect.id);
  const lines = blamed.length > 0 ? blamed : (suspect.lines ?? reported.map(({ line }) => line));
  return [...new Set(lines)].filter((line) => line >= suspect.startLine && line <= suspect.endLine);
}
