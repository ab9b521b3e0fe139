import type { Candidate, Hypothesis, Inquiry, Investigation, Suspect } from '../../protocol/investigation';
import { categoryOf, conclusionOf } from '../inquiry';
import { posteriorScores } from '../trust/posterior';
import { consistencyOf } from '../trust/trust';

/** Derives the trust, the suspects and the files from the rest of an investigation. */
export function withRanking(investigation: Investigation): Investigation {
  const { model, settings, fileOrder, ruledOut } = investigation;
  const consistency = consistencyOf(investigation);
  const ranked = posteriorScores(investigation, consistency);
  const inquiries = investigation.inquiries
    .filter((inquiry) => !ruledOut.includes(inquiry.finding?.blamed ?? ''))
    .toSorted((a, b) => standing(b) - standing(a));
  const files = new Set([...ranked.map(({ file }) => file), ...fileOrder]);
  return {
    ...investigation,
    ...(model && { model: { ...model, trust: model.competence * consistency } }),
    suspects: ranked.slice(0, settings.top).map((candidate, place) => ({
      rank: place + 1,
      ...candidate,
      ...explanation(candidate, inquiries, investigation),
    })),
    files: [...files].slice(0, settings.top).map((file, place) => ({ rank: place + 1, file })),
  };
}

/** Of several inquiries about one method, a tested one explains it, and of those the most convincing. */
function standing(inquiry: Inquiry): number {
  return conclusionOf(inquiry)?.belief ?? inquiry.hypothesis.confidence - 1;
}

function explanation(
  candidate: Candidate,
  inquiries: Inquiry[],
  investigation: Investigation,
): Partial<Pick<Suspect, 'hypothesis' | 'chain' | 'reasons'>> {
  const blaming = inquiries.find(({ finding }) => finding?.blamed === candidate.id);
  const passing = blaming ?? inquiries.find(({ finding }) => finding?.chain.some(({ id }) => id === candidate.id));
  const hypothesis = blaming ? concluded(blaming) : proposed(candidate, investigation);
  const walked = passing?.finding?.chain ?? [];
  // A chain of one step says less than the way that leads there from the report's evidence.
  const chain = walked.length > 1 || !candidate.chain ? walked : candidate.chain;
  const isDiscovered = passing && passing.start.id !== candidate.id;
  return {
    ...(hypothesis && { hypothesis }),
    ...(chain.length > 0 && { chain }),
    ...(isDiscovered && { reasons: [`Reached from ${passing.start.name}`, ...candidate.reasons] }),
  };
}

function concluded(inquiry: Inquiry): Hypothesis {
  const { hypothesis, finding, origin, start } = inquiry;
  if (!finding) return hypothesis;
  const keepsText = origin === 'model' && finding.blamed === start.id && finding.score >= hypothesis.confidence;
  return {
    ...hypothesis,
    text: keepsText || !finding.reasoning ? hypothesis.text : finding.reasoning,
    category: categoryOf(finding.score),
    confidence: finding.score,
    suspectLines: finding.suspectLines,
  };
}

function proposed({ id }: Candidate, { inquiries }: Investigation): Hypothesis | undefined {
  const inquiry = inquiries.findLast(({ start, origin }) => start.id === id && origin !== 'ranking');
  if (!inquiry?.finding) return inquiry?.hypothesis;
  // The verdict is about the method that the finding blames, which is another one.
  const { verdict: _, ...hypothesis } = inquiry.hypothesis;
  return hypothesis;
}
