import type { Inquiry, Investigation } from '../../protocol/investigation';
import { withHypotheses } from '../../weighing/rank';

/**
 * Version 1 gave "medium, 50%" to each hypothesis that no model had rated, filed digging as the user's hypothesis, and
 * kept no status for a test. The order and the chances of the suspects stay as they were saved.
 */
export function fromVersion1(saved: Investigation): Investigation {
  const inquiries = saved.inquiries.map((inquiry, place): Inquiry => {
    const { category: _, confidence: __, ...unrated } = inquiry.hypothesis;
    const isDig = inquiry.origin === 'user' && isAgentsText(inquiry, saved.inquiries.slice(0, place));
    const status = statusOf(inquiry, saved);
    return {
      ...inquiry,
      ...(inquiry.origin !== 'model' && { hypothesis: unrated }),
      ...(isDig && { origin: 'dig' }),
      ...(status && { status }),
    };
  });
  return withHypotheses({ ...saved, inquiries });
}

function isAgentsText({ start, hypothesis: { text } }: Inquiry, earlier: Inquiry[]): boolean {
  return (
    text === `The fault is in ${start.name} or in code that it reaches.` ||
    earlier.some(
      ({ origin, hypothesis, finding }) =>
        text === finding?.reasoning || (origin !== 'user' && text === hypothesis.text),
    )
  );
}

/** A test that had begun and has no verdict ended as the stage of the verdicts did. */
function statusOf({ origin, hypothesis, finding }: Inquiry, { stages }: Investigation): Inquiry['status'] {
  if (hypothesis.verdict) return 'finished';
  if (!finding && origin !== 'user') return undefined;
  const judging = stages.find(({ name }) => name === 'observe')?.status;
  if (judging === 'failed') return 'failed';
  return judging === 'skipped' && finding ? 'finished' : 'stopped';
}
