import { estimateTokens } from '../../model/tokens';
import type { EvidenceSummary } from '../../protocol/evidence';
import { excerpt, type RatedLine } from './excerpt';

/** A frame as `Report.text` spells it. The group is its outermost class. */
const FRAME = /^ *at ([^\s.$]+)\S*$/;
const EXCEPTION = /\b[A-Z]\w*(Exception|Error)\b/;
/** A long paragraph is broken at spaces, so that part of it can be kept. */
const PIECE = /.{1,300}(?=\s|$)|.{1,300}/gsu;
const CLOSING_LINES = 5;

/**
 * As much of a report as fits `room`. The opening words, the exceptions and the innermost frames of the workspace
 * stay longest, then the closing words; repeated lines and library frames go first.
 */
export function reportExcerpt(
  text: string,
  evidence: EvidenceSummary,
  room: number,
): { text: string; linesLeftOut: number } {
  const pieces = text.split('\n').flatMap((line) => line.trimEnd().match(PIECE) ?? []);
  const workspaceClasses = new Set(evidence.frames.map(({ name }) => name.replace(/[.$].*/, '')));
  const seen = new Set<string>();
  let frameDepth = 0;
  let wordsBefore = 0;

  const priorityOf = (line: string, place: number): number => {
    const frameClass = FRAME.exec(line)?.[1];
    // Log lines that differ only in their numbers are repeats too.
    const shape = line.replace(/\d+/g, '0');
    if (seen.has(shape) && (frameClass ?? shape.length > 20)) return -1;
    seen.add(shape);
    if (frameClass) return workspaceClasses.has(frameClass) ? 0.8 / (1 + frameDepth++ / 3) : 0;
    frameDepth = 0;
    const byPlace = 1 / (1 + wordsBefore++ / 20);
    return Math.max(byPlace, EXCEPTION.test(line) ? 0.7 : 0, place >= pieces.length - CLOSING_LINES ? 0.5 : 0);
  };
  const lines = pieces.map((line, place): RatedLine => ({
    text: line,
    tokens: estimateTokens(line),
    priority: priorityOf(line, place),
  }));
  const shown = excerpt(lines, room, (count) => `[${count} lines left out]`);
  return { text: shown.text, linesLeftOut: shown.gaps.flat().length };
}
