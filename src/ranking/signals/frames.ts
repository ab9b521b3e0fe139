import type { IndexedMethod } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { groupBy, Tally } from '../collections';
import type { WorkspaceFrame } from '../evidence/evidence';
import { barenessOf, flag, ofFewMethods } from './feature';
import type { Signal } from './signal';

/** The virtual machine and the JDK raise these at the slip itself; other exceptions report a fault found earlier. */
const SLIP = /(NullPointer|ClassCast|OutOfBounds|Arithmetic|NumberFormat|ConcurrentModification|NoSuchElement)/;

/** The first frame of each method in scope, the most telling first. */
export function framesInOrder({ evidence, scope }: Clues): Map<IndexedMethod, WorkspaceFrame> {
  const rankOf = (frame: WorkspaceFrame): number => evidence.traces.indexOf(frame.trace);
  const frames = evidence.frames.filter(({ method }) => scope.has(method));
  const groups = groupBy(frames, ({ method }) => scope.outermost(method));
  const firsts = [...groups].map(([method, own]) => {
    return [method, own.reduce((best, frame) => (rankOf(frame) < rankOf(best) ? frame : best))] as const;
  });
  return new Map(firsts.sort(([, left], [, right]) => left.causeOrder - right.causeOrder));
}

export function nearnessAt(position: number): number {
  return 1 / Math.sqrt(1 + position);
}

/** Where a method stands on the report's stack traces. */
export const frames: Signal = {
  group: 'frames',
  read(clues) {
    const { evidence, scope, query } = clues;
    const ordered = framesInOrder(clues);
    const inOrder = [...ordered.keys()];
    const positions = new Map(inOrder.map((method, position) => [method, position]));
    const methodAbove = (method: IndexedMethod): IndexedMethod | undefined =>
      positions.get(method) ? inOrder[positions.get(method)! - 1] : undefined;
    const nearness = new Tally([...positions].map(([method, position]) => [method, nearnessAt(position)]));
    const [overloads, repeats] = [new Tally<IndexedMethod>(), new Tally<IndexedMethod>()];
    for (const [method, { alternatives }] of ordered) {
      for (const alternative of alternatives) overloads.raise(alternative, nearness.of(method));
    }
    for (const { method } of evidence.frames) repeats.add(scope.outermost(method));
    const wrappers = new Set(evidence.frames.filter(isWrapping).map(({ method }) => scope.outermost(method)));
    const isStuck = ['deadlocked', 'blocked'].includes(evidence.traces[0]?.threadState ?? '');
    const isBystander = (method: IndexedMethod): boolean =>
      wrappers.has(method) || (isStuck && ordered.get(method)?.trace.threadState === 'waiting');
    const isSlip = SLIP.test(evidence.traces[0]?.exceptionType ?? '');
    const isOverflow = evidence.traces.some(({ exceptionType }) => exceptionType?.endsWith('StackOverflowError'));
    // With few words of its own, a report's text is its trace, and text search then favours the commonest frames.
    const bareness = barenessOf(query.prose.size);
    return {
      features: {
        frameNearness: ofFewMethods(nearness),
        frameDecay: (method) => 0.7 ** (positions.get(method) ?? Infinity),
        isRootCauseFrame: flag((method) => ordered.has(method) && ordered.get(method)!.trace === evidence.traces[0]),
        isBystanderFrame: flag((method) => isBystander(method) && positions.get(method) !== 0),
        slipNearness: ofFewMethods(new Tally(isSlip ? [...nearness].map(([method, near]) => [method, near ** 2]) : [])),
        bareTraceNearness: (method) => bareness * nearness.of(method) ** 2,
        isRecursing: flag((method) => isOverflow && repeats.of(method) > 1),
        frameOverload: overloads.of,
        entersFile: (method) => (methodAbove(method)?.fileOrdinal === method.fileOrdinal ? 0 : nearness.of(method)),
      },
      bearing: 'direct',
      reason(method) {
        const frame = ordered.get(method);
        if (frame) return describe(frame, evidence.traces.length > 1);
        return overloads.has(method) ? 'an overload that a frame of the stack trace may mean' : undefined;
      },
    };
  },
};

/** The frame caught the root cause and threw again, or failed while cleaning up after it. */
function isWrapping({ trace, positionInTrace }: WorkspaceFrame): boolean {
  return (
    positionInTrace === 0 && (trace.role === 'wrapper' || trace.role === 'suppressed' || trace.role === 'assembly')
  );
}

function describe({ trace, positionInTrace }: WorkspaceFrame, isOneOfSeveral: boolean): string {
  const place = positionInTrace === 0 ? 'top frame' : `frame ${positionInTrace + 1}`;
  switch (trace.role) {
    case 'root':
      return `${place} of the ${isOneOfSeveral ? 'root cause' : 'stack trace'}`;
    case 'wrapper':
      return `${place} of an exception that wraps the root cause`;
    case 'suppressed':
      return `${place} of a suppressed exception`;
    case 'assembly':
      return 'sets up the pipeline or the coroutine that failed';
    case 'thread':
      return `${place} of a ${trace.threadState ?? 'listed'} thread`;
  }
}
