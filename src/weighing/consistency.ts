import type { Investigation } from '../protocol/investigation';

/** A supervisor and an observer agree when their scores are no further apart. */
const AGREEMENT_GAP = 0.35;
/** How much of its trust a model loses if its stages never agree. */
const LOSS = 0.4;
/** Imagined successes, so that a single slip early in a run costs little. */
const BENEFIT_OF_THE_DOUBT = 2;

/**
 * How much of its competence a model has shown in this investigation, from 0 to 1. It can only lower the trust:
 * a model that is wrong in the same way at every stage agrees with itself.
 */
export function consistencyOf(investigation: Investigation): number {
  const agreements = agreementsOf(investigation);
  const disagreements = agreements.filter((agrees) => !agrees).length;
  return 1 - (LOSS * disagreements) / (agreements.length + BENEFIT_OF_THE_DOUBT);
}

/** For each claim that two stages judged, whether they agree. */
function agreementsOf({ picks, inquiries }: Investigation): boolean[] {
  return inquiries.flatMap(({ origin, start, hypothesis, finding }) => {
    const isFirstPick = origin === 'model' && start.id === picks?.methodIds[0];
    return [
      ...(isFirstPick ? [hypothesis.category !== 'low'] : []),
      ...(finding && hypothesis.verdict ? [Math.abs(finding.score - hypothesis.verdict.score) <= AGREEMENT_GAP] : []),
    ];
  });
}
