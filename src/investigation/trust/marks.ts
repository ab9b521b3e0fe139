import type { Screening } from '../../protocol/investigation';
import { sumOf } from '../../ranking/collections';

// The quiz and the user's solutions mark an answer in the same way. Each gives a credit from 0 to 1.

/** A filter has done its work if the culprit is among so many of its first picks. */
export const FIRST_PICKS = 2;

/** The share of the other methods that it leaned against less than against the culprit. A tie counts half. */
export function markLeans(leans: Screening['leans'], culpritId: string): number | undefined {
  const culprit = leans.find(({ id }) => id === culpritId);
  const others = leans.filter(({ id }) => id !== culpritId);
  if (!culprit || others.length === 0) return undefined;
  return sumOf(others, ({ lean }) => (1 + Math.sign(culprit.lean - lean)) / 2) / others.length;
}

export function markPicks(picks: readonly string[], culpritId: string): number {
  return Number(picks.slice(0, FIRST_PICKS).includes(culpritId));
}

/** Methods that tie for the highest score share the credit. */
export function markScores(scored: readonly { id: string; score: number }[], culpritId: string): number {
  const highest = Math.max(...scored.map(({ score }) => score));
  const first = new Set(scored.filter(({ score }) => score === highest).map(({ id }) => id));
  return first.has(culpritId) ? 1 / first.size : 0;
}
