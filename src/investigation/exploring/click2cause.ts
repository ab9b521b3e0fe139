import { isReverseVia } from '../../protocol/edge-kinds';
import type { ExploredStep, Finding } from '../../protocol/investigation';
import { type ChainStep, type Method, plainMethod, type Via } from '../../protocol/method';
import { mergeBranches } from './tree';

/** One edge of the graph, followed. */
export interface Hop {
  method: Method & { outline?: { nameLine: number } };
  via?: Via;
  detail?: string;
  /** The line in the method before it that leads here. */
  fromLine?: number;
  /** The line in this method that the edge touches. */
  atLine?: number;
}

/** A method that can be opened next. */
export interface Lead extends Hop {
  /** What lies on the way and is not judged: a declaration in an interface or a superclass, or accessors. */
  through?: Hop[];
  /** A one-line delegate or accessor. */
  isTrivial: boolean;
}

/** The live path, from the start method to the one being judged. */
export type Scratchpad = readonly (Hop & { reasoning?: string })[];

export interface Judgement<L extends Lead> {
  confidence: number;
  reasoning: string;
  /** A method on the scratchpad and its suspect lines. Without it, the last method is meant. */
  blame?: { methodId: string; lines: number[] };
  /** Most suspicious first. */
  next: L[];
  /** Whatever the confidence is. */
  endsWalk?: boolean;
}

export interface Walk<L extends Lead> {
  start: Method;
  calls: L[];
  /** How many judged methods a path may hold after the start. */
  maxDepth: number;
  parentConfidence: number;
  threshold?: number;
  leadsOf(method: Method): Promise<L[]>;
  /** Knows the report and the hypothesis. Gives nothing once the budget has ended, which ends the walk. */
  judge(scratchpad: Scratchpad, leads: L[]): Promise<Judgement<L> | undefined>;
  onProgress?(result: WalkResult): Promise<void>;
}

export interface WalkResult {
  /** The best chain, with its confidence as `score`. Absent if every branch was pruned. */
  best?: Finding;
  /** All that was opened from the start method. */
  branches: ExploredStep[];
}

export const STOP_THRESHOLD = 0.9;
/** Scores are noisy, so only a larger drop prunes a branch. */
export const PRUNING_MARGIN = 0.2;
/** Below this, a branch is pruned however little its parent was believed. */
const LEAST_CONFIDENCE = 0.25;
const PASSED_THROUGH = 'Only passes the call or the value on.';

/** A depth-first walk over the call graph, as a developer would make with Ctrl+Click. It does no input or output itself. */
export async function click2cause<L extends Lead>(walk: Walk<L>): Promise<WalkResult> {
  const { start, maxDepth, threshold = STOP_THRESHOLD } = walk;
  const visited = new Set([start.id]);
  let result: WalkResult = { branches: [] };
  let hasEnded = false;

  /** Each call has its own scratchpad, so returning from it is the backtracking. */
  async function open(
    leads: L[],
    path: Scratchpad,
    trail: ExploredStep[],
    depth: number,
    parent: number,
  ): Promise<void> {
    for (const lead of leads) {
      if (hasEnded || visited.has(lead.method.id)) continue;
      visited.add(lead.method.id);
      const declarations = lead.through ?? [];
      const before = [...path, ...declarations];
      const trailBefore = [...trail, ...declarations.map((hop) => explored(hop, parent))];
      const onward = (await walk.leadsOf(lead.method)).filter(({ method }) => !visited.has(method.id));

      // An override that only delegates is often the one that forgot something, so it is judged.
      const passage = lead.isTrivial && lead.via !== 'override' ? onlyWayOn(lead, onward) : undefined;
      if (passage) {
        const passed = { ...lead, reasoning: PASSED_THROUGH };
        await open([passage], [...before, passed], [...trailBefore, explored(passed, parent)], depth, parent);
        continue;
      }

      const judgement = await walk.judge([...before, lead], depth < maxDepth ? onward : []);
      if (!judgement) {
        hasEnded = true;
        return;
      }
      const { confidence, reasoning, blame } = judgement;
      const isPruned = confidence < Math.max(parent - PRUNING_MARGIN - Number.EPSILON, LEAST_CONFIDENCE);
      const here = [...before, { ...lead, reasoning }];
      const lines = blame?.methodId === lead.method.id ? blame.lines : [];
      const trailHere = [...trailBefore, explored({ ...lead, reasoning }, confidence, lines, isPruned)];
      // Of two chains that are believed alike, the one that goes further has come closer to the fault.
      const extendsBest = confidence === result.best?.score && result.best.chain.every((step) => path.some(isAt(step)));
      const isBest = !isPruned && (confidence > (result.best?.score ?? 0) || extendsBest);
      result = {
        best: isBest ? findingOf(here, judgement) : result.best,
        branches: mergeBranches(result.branches, nested(trailHere)),
      };
      await walk.onProgress?.(result);
      if (isPruned) continue;
      if (confidence >= threshold || judgement.endsWalk) hasEnded = true;
      else if (depth < maxDepth) await open(judgement.next, here, trailHere, depth + 1, confidence);
    }
  }

  if (maxDepth >= 1) await open(walk.calls, [{ method: start }], [], 1, walk.parentConfidence);
  return result;
}

function isAt({ id }: Method): (hop: Hop) => boolean {
  return ({ method }) => method.id === id;
}

/**
 * Where a trivial method leads: a delegate to its target, a getter to the writer of its field, a setter to its caller.
 * Where there is a choice, or no way on, the model has to look.
 */
function onlyWayOn<L extends Lead>({ via }: Lead, onward: L[]): L | undefined {
  const leadsUp = (way: Via | undefined): boolean => way === 'caller' || isReverseVia(way);
  const callers = onward.filter((lead) => leadsUp(lead.via));
  const writers = onward.filter((lead) => lead.via === 'field');
  const targets = onward.filter((lead) =>
    lead.via === 'override' ? lead.through : lead.via !== 'field' && !leadsUp(lead.via),
  );
  const goesUpstream = leadsUp(via) || via === 'field';
  const ways = goesUpstream ? callers : targets.length > 0 ? targets : writers;
  return ways.length === 1 ? ways[0] : undefined;
}

/** The chain of a scratchpad, with the blame and the score that it was given. */
export function findingOf(path: Scratchpad, { confidence, reasoning, blame }: Omit<Judgement<Lead>, 'next'>): Finding {
  const chain = path.map((hop, place) =>
    stepOf(hop, (hop.method.id === blame?.methodId ? blame.lines[0] : undefined) ?? path[place + 1]?.fromLine),
  );
  const blamed = blame?.methodId ?? chain.at(-1)?.id ?? '';
  return { chain, blamed, suspectLines: blame?.lines ?? [], score: confidence, reasoning };
}

function stepOf({ method, via, detail, atLine, reasoning }: Scratchpad[number], line = atLine): ChainStep {
  const nameLine = method.outline?.nameLine ?? method.startLine;
  const isWithin = line !== undefined && line >= nameLine && line <= method.endLine;
  return {
    ...plainMethod(method),
    ...(via && { via }),
    ...(detail && { detail }),
    line: isWithin ? line : nameLine,
    ...(reasoning && { reasoning }),
  };
}

function explored(hop: Scratchpad[number], confidence: number, lines: number[] = [], isPruned = false): ExploredStep {
  const outcome = isPruned ? 'ruled-out' : 'explored';
  return { ...stepOf(hop, lines[0]), confidence, suspectLines: lines, outcome, children: [] };
}

function nested(trail: ExploredStep[]): ExploredStep[] {
  return trail.reduceRight<ExploredStep[]>((children, step) => [{ ...step, children }], []);
}
