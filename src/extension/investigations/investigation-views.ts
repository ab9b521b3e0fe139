import type { Investigation, Suspect } from '../../protocol/investigation';

/** The lines to look at: those that the agents blame, or else those that an attachment or the report points to. */
export function suspectLines(suspect: Suspect, { evidence }: Investigation): number[] {
  const blamed = suspect.hypothesis?.suspectLines ?? [];
  const reported = [...evidence.frames, ...evidence.messages].filter(({ id }) => id === suspect.id);
  const lines = blamed.length > 0 ? blamed : (suspect.lines ?? reported.map(({ line }) => line));
  return [...new Set(lines)].filter((line) => line >= suspect.startLine && line <= suspect.endLine);
}
