import { estimateTokens } from '../../model/tokens';
import type { Assignment } from '../run';
import { attachmentNotes } from './attachment-notes';
import { asData, excerpt } from './excerpt';
import { reportExcerpt } from './report-excerpt';

/** How many tokens the pasted text may take beyond the cleaned one before it counts as noisy. */
const NOISE_TOKENS = 350;
/** The most of the report's room that its attachments may take. */
const NOTES_SHARE = 0.5;

/** The opening of a prompt, with as much of the report as fits `reportRoom`. */
export function preambleFor(assignment: Assignment, reportRoom: number): { text: string; linesLeftOut: number } {
  const { context, ranking } = assignment;
  const notes = notesFor(assignment, reportRoom * NOTES_SHARE);
  const room = reportRoom - (notes ? estimateTokens(notes) : 0);
  const { text, linesLeftOut } = reportExcerpt(wordingFor(assignment, room), ranking.evidence, room);
  return { text: context.prompts.render('preamble', { report: asData(text + notes) }), linesLeftOut };
}

function notesFor({ journal, context }: Assignment, room: number): string {
  const lines = attachmentNotes(journal.current, context.codebase).flatMap((note) =>
    note.split('\n').map((text, place) => ({ text, tokens: estimateTokens(text), priority: -place })),
  );
  return lines.length > 0 ? `\n\n${excerpt(lines, room, (count) => `[${count} lines left out]`).text}` : '';
}

/** Cleaning drops a form's headings, such as "Expected output", which a model needs. So it gets the paste where it can. */
function wordingFor({ journal, report }: Assignment, room: number): string {
  const pasted = journal.current.report.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').trim();
  return estimateTokens(pasted) < Math.min(room, estimateTokens(report.text) + NOISE_TOKENS) ? pasted : report.text;
}
