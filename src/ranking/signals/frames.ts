import type { IndexedMethod } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { groupBy, Tally } from '../collections';
import type { WorkspaceFrame } from '../evidence/evidence';
import { flag, type Signal } from './signal';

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

/** Where a method and its file stand on the report's stack traces. */
export const frames: Signal = {
  group: 'frames',
  read(clues) {
    const { evidence, scope } = clues;
    const ordered = framesInOrder(clues);
    const [nearness, overloads, repeats] = [0, 1, 2].map(() => new Tally<IndexedMethod>());
    const [fileNearness, packageNearness] = [new Tally<number>(), new Tally<string>()];
    [...ordered].forEach(([method, frame], position) => {
      const near = 1 / Math.sqrt(1 + position);
      nearness!.set(method, near);
      fileNearness.raise(method.fileOrdinal, near);
      packageNearness.raise(scope.fileOf(method).packageName, near);
      for (const alternative of frame.alternatives) overloads!.raise(alternative, near);
    });
    for (const { method } of evidence.frames) repeats!.add(scope.outermost(method));
    const [top] = ordered.keys();
    const isSlip = SLIP.test(evidence.traces[0]?.exceptionType ?? '');
    const isOverflow = evidence.traces.some(({ exceptionType }) => exceptionType?.endsWith('StackOverflowError'));
    return {
      features: {
        frameNearness: nearness!.of,
        frameDecay: (method) => (nearness!.has(method) ? 0.7 ** (nearness!.of(method) ** -2 - 1) : 0),
        isFrame: flag((method) => ordered.has(method)),
        isTopFrame: flag((method) => method === top),
        isRootCauseFrame: flag((method) => ordered.get(method)?.trace === evidence.traces[0] && ordered.has(method)),
        slipNearness: (method) => (isSlip ? nearness!.of(method) ** 2 : 0),
        isRecursing: flag((method) => isOverflow && repeats!.of(method) > 1),
        frameRepeats: (method) => Math.log(Math.min(repeats!.of(method), 8) || 1),
        frameOverload: overloads!.of,
        fileFrameNearness: ({ fileOrdinal }) => fileNearness.of(fileOrdinal),
        packageFrameNearness: (method) => packageNearness.of(scope.fileOf(method).packageName),
      },
      reason(method) {
        const frame = ordered.get(method);
        if (frame) return describe(frame, evidence.traces.length > 1);
        if (overloads!.has(method)) return 'an overload that a frame of the stack trace may mean';
        return fileNearness.has(method.fileOrdinal) ? 'its class is on the stack trace' : undefined;
      },
    };
  },
};

function describe({ trace, positionInTrace }: WorkspaceFrame, isOneOfSeveral: boolean): string {
  const place = positionInTrace === 0 ? 'top frame' : `frame ${positionInTrace + 1}`;
  switch (trace.role) {
    case 'root':
      return `${place} of the ${isOneOfSeveral ? 'root cause' : 'stack trace'}`;
    case 'wrapper':
      return `${place} of an exception that wraps the root cause`;
    case 'suppressed':
      return `${place} of a suppressed exception`;
    case 'thread':
      return `${place} of a ${trace.threadState ?? 'listed'} thread`;
  }
}
