import { CulpritError } from '../protocol/errors';
import type { Candidate, Hypothesis, Inquiry, Investigation, Suspect } from '../protocol/investigation';
import { bearsOnRanking, CATEGORY_FLOORS, categoryOf, conclusionOf, standingOf } from './conclusion';
import { consistencyOf } from './consistency';
import { posteriorScores } from './posterior';

/** Derives the trust, the suspects and the files from the rest of an investigation. */
export function withRanking(investigation: Investigation): Investigation {
  const { model, settings, fileOrder } = investigation;
  const consistency = consistencyOf(investigation);
  const ranked = posteriorScores(investigation, consistency);
  const files = new Set([...ranked.map(({ file }) => file), ...fileOrder]);
  return {
    ...investigation,
    ...(model && { model: { ...model, trust: model.competence * consistency } }),
    suspects: ranked.slice(0, settings.top).map((candidate, place) => ({
      rank: place + 1,
      ...candidate,
      ...explanation(candidate, investigation),
    })),
    files: [...files].slice(0, settings.top).map((file, place) => ({ rank: place + 1, file })),
  };
}

/** The best `count` of the candidates, as the agents' words so far order them. */
export function leadersOf(investigation: Investigation, count: number): Candidate[] {
  return posteriorScores({ ...investigation, discovered: [] }, consistencyOf(investigation)).slice(0, count);
}

/** Rules a method out, or takes that back. It reads no code, so the editor does it without the engine. */
export function withRuling(investigation: Investigation, methodId: string, isRuledOut: boolean): Investigation {
  const { candidates, discovered, ruledOut } = investigation;
  if (isRuledOut && ![...candidates, ...discovered].some(({ id }) => id === methodId)) {
    throw new CulpritError('input', `${methodId} is not part of this investigation. Choose one of its suspects.`);
  }
  const others = ruledOut.filter((id) => id !== methodId);
  return withRanking({ ...investigation, ruledOut: isRuledOut ? [...others, methodId] : others });
}

/** Derives only the suspects' hypotheses, so that a saved ranking stays as it is under a later release's weights. */
export function withHypotheses(investigation: Investigation): Investigation {
  const suspects = investigation.suspects.map(({ hypothesis: _, ...suspect }) => {
    const hypothesis = hypothesisOn(suspect.id, investigation);
    return { ...suspect, ...(hypothesis && { hypothesis }) };
  });
  return { ...investigation, suspects };
}

/** What the agents hold against a method. The user's own words never stand here. */
export function hypothesisOn(methodId: string, investigation: Investigation): Hypothesis | undefined {
  const blaming = inquiryBlaming(methodId, investigation);
  return blaming ? concluded(blaming) : proposed(methodId, investigation);
}

export function inquiryBlaming(methodId: string, investigation: Investigation): Inquiry | undefined {
  return explaining(investigation).find(({ finding }) => finding?.blamed === methodId);
}

/** The inquiries that may explain a suspect, the most convincing first. The user's give way to the agents' own. */
function explaining({ inquiries, ruledOut }: Investigation): Inquiry[] {
  const weight = (inquiry: Inquiry): number =>
    inquiry.origin === 'user' ? CATEGORY_FLOORS.medium : (conclusionOf(inquiry)?.belief ?? 0);
  return inquiries
    .filter(({ finding }) => finding && !ruledOut.includes(finding.blamed))
    .filter(bearsOnRanking)
    .sort((a, b) => weight(b) - weight(a));
}

function explanation(
  candidate: Candidate,
  investigation: Investigation,
): Partial<Pick<Suspect, 'hypothesis' | 'chain' | 'reasons'>> {
  const passing =
    inquiryBlaming(candidate.id, investigation) ??
    explaining(investigation).find(({ finding }) => finding?.chain.some(({ id }) => id === candidate.id));
  const hypothesis = hypothesisOn(candidate.id, investigation);
  const walked = passing?.finding?.chain ?? [];
  // A chain of one step says less than the way that leads there from the report's evidence.
  const chain = walked.length > 1 || !candidate.chain ? walked : candidate.chain;
  const isDiscovered = passing && passing.start.id !== candidate.id;
  return {
    ...(hypothesis && { hypothesis }),
    ...(chain.length > 0 && { chain }),
    ...(isDiscovered && { reasons: [`the agents came here from ${passing.start.name}`, ...candidate.reasons] }),
  };
}

function concluded(inquiry: Inquiry): Hypothesis | undefined {
  const { hypothesis, finding, origin, start } = inquiry;
  if (!finding) return undefined;
  const keepsText = origin === 'model' && finding.blamed === start.id && finding.score >= (hypothesis.confidence ?? 0);
  const withoutReasoning = origin === 'user' ? 'The agents gave no reason.' : hypothesis.text;
  const standing = standingOf(inquiry);
  return {
    ...hypothesis,
    text: keepsText ? hypothesis.text : finding.reasoning || withoutReasoning,
    category: categoryOf(finding.score),
    confidence: finding.score,
    suspectLines: finding.suspectLines,
    // Seen from the method that is blamed, the fault is here.
    standing: standing === 'elsewhere' ? 'confirmed' : standing,
  };
}

function proposed(methodId: string, { inquiries }: Investigation): Hypothesis | undefined {
  const inquiry = inquiries.findLast(({ start, origin }) => start.id === methodId && origin === 'model');
  if (!inquiry) return undefined;
  const { verdict, category, confidence, ...claim } = inquiry.hypothesis;
  if (category === undefined || confidence === undefined) return undefined;
  // With a finding, the verdict is about the method that it blames, which is another one.
  return {
    ...claim,
    category,
    confidence,
    ...(verdict && !inquiry.finding && { verdict }),
    standing: standingOf(inquiry),
  };
}
