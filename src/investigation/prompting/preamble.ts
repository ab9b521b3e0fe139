import type { Assignment } from '../run';
import { asData } from './excerpt';
import { reportExcerpt } from './report-excerpt';

/** The opening of a prompt, with as much of the report as fits `reportRoom`. */
export function preambleFor(
  { context, report, ranking }: Assignment,
  reportRoom: number,
): { text: string; linesLeftOut: number } {
  const { text, linesLeftOut } = reportExcerpt(report.text, ranking.evidence, reportRoom);
  return { text: context.prompts.render('preamble', { report: asData(text) }), linesLeftOut };
}
