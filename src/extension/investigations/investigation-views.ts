import type { ExploredStep, Investigation, Steering, Suspect } from '../../protocol/investigation';
import type { Method } from '../../protocol/method';

/** An investigation whose run was cut off. One that had ended is returned as it is. */
export function asStopped(investigation: Investigation): Investigation {
  if (investigation.status !== 'running') return investigation;
  const stages = investigation.stages.map((stage) =>
    ['running', 'pending'].includes(stage.status) ? { ...stage, status: 'stopped' as const, detail: undefined } : stage,
  );
  return { ...investigation, status: 'stopped', stages };
}

/** Shows "not this" at once, although the engine can only rank again when the agents have finished. */
export function withQueuedRulings(investigation: Investigation, queued: readonly Steering[]): Investigation {
  if (queued.length === 0) return investigation;
  const ruledOut = new Set(investigation.ruledOut);
  for (const steering of queued) {
    if (steering.kind === 'rule-out') ruledOut.add(steering.methodId);
    if (steering.kind === 'rule-in') ruledOut.delete(steering.methodId);
  }
  const suspects = investigation.suspects
    .filter(({ id }) => !ruledOut.has(id))
    .map((suspect, index) => ({ ...suspect, rank: index + 1 }));
  return { ...investigation, ruledOut: [...ruledOut], suspects };
}

/** Every method that the user can open from an investigation. */
export function shownMethods({
  suspects,
  inquiries,
  evidence,
  candidates,
  discovered,
  ruledOut,
}: Investigation): Method[] {
  return [
    ...suspects.flatMap((suspect) => [suspect, ...(suspect.chain ?? [])]),
    ...inquiries.flatMap(({ start, tree, finding }) => [start, ...stepsOf(tree), ...(finding?.chain ?? [])]),
    ...[...candidates, ...discovered].filter(({ id }) => ruledOut.includes(id)),
    ...evidence.frames,
    ...evidence.mentions,
    ...evidence.messages,
  ];
}

function stepsOf(tree: ExploredStep | undefined): ExploredStep[] {
  return tree ? [tree, ...tree.children.flatMap(stepsOf)] : [];
}

/** The lines to look at: those that the agents blame, or else those that the report itself points to. */
export function suspectLines(suspect: Suspect, { evidence }: Investigation): number[] {
  const blamed = suspect.hypothesis?.suspectLines ?? [];
  const reported = [...evidence.frames, ...evidence.messages].filter(({ id }) => id === suspect.id);
  const lines = blamed.length > 0 ? blamed : reported.map(({ line }) => line);
  return [...new Set(lines)].filter((line) => line >= suspect.startLine && line <= suspect.endLine);
}
