import type { ExploredStep, Finding } from '../../protocol/investigation';
import type { ChainStep } from '../../protocol/method';

/** Both sets of branches as one. Where the same way was taken twice, the newer judgement stands. */
export function mergeBranches(older: ExploredStep[], newer: ExploredStep[]): ExploredStep[] {
  const updated = older.map((step) => {
    const again = newer.find(({ id }) => id === step.id);
    return again ? { ...again, children: mergeBranches(step.children, again.children) } : step;
  });
  return [...updated, ...newer.filter((step) => !older.some(({ id }) => id === step.id))];
}

/** The tree of an inquiry: what was said of its start method, all that was opened from there, and the chain that won. */
export function treeOf(
  atStart: Finding,
  branches: ExploredStep[],
  { chain, blamed, suspectLines }: Finding,
): ExploredStep | undefined {
  const marked = (step: ExploredStep, [onChain, ...rest]: ChainStep[]): ExploredStep => {
    if (step.id !== onChain?.id) return step;
    return {
      ...step,
      ...onChain,
      outcome: 'chain',
      suspectLines: step.id === blamed ? suspectLines : step.suspectLines,
      children: step.children.map((child) => marked(child, rest)),
    };
  };
  const [start] = atStart.chain;
  const judged = { confidence: atStart.score, suspectLines: atStart.suspectLines };
  return start && marked({ ...start, ...judged, outcome: 'chain', children: branches }, chain);
}
