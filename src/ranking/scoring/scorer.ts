import type { Scorer } from './weights';

export function featureNamesOf(scorer: Scorer): string[] {
  return Object.keys(scorer.linear);
}

export function scoreOf(scorer: Scorer, values: ArrayLike<number>): number {
  return Object.values(scorer.linear).reduce((sum, weight, index) => sum + weight * values[index]!, 0);
}
