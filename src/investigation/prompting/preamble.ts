import { estimateTokens } from '../../model/tokens';
import type { Assignment } from '../run';
import { asData } from './excerpt';
import { reportExcerpt } from './report-excerpt';

/** How many tokens the pasted text may take beyond the cleaned one before it counts as noisy. */
const NOISE_TOKENS = 350;

/** The opening of a prompt, with as much of the report as fits `reportRoom`. */
export function preambleFor(assignment: Assignment, reportRoom: number): { text: string; linesLeftOut: number } {
  const { context, ranking } = assignment;
  const { text, linesLeftOut } = reportExcerpt(wordingFor(assignment, reportRoom), ranking.evidence, reportRoom);
  return { text: context.prompts.render('preamble', { report: asData(text) }), linesLeftOut };
}

/** Cleaning drops a form's headings, such as "Expected output", which a model needs. So it gets the paste where it can. */
function wordingFor({ journal, report }: Assignment, room: number): string {
  const pasted = journal.current.report.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').trim();
  return estimateTokens(pasted) < Math.min(room, estimateTokens(report.text) + NOISE_TOKENS) ? pasted : report.text;
}
