import type { Trace } from '../report';

const ORDER = ['root', 'deadlocked', 'blocked', 'wrapper', 'running', 'suppressed', 'waiting'];

/** Root causes first, then stuck threads, wrappers from the inside out, and last the threads that only wait. */
export function inTellingOrder(traces: Trace[]): Trace[] {
  const rankOf = (trace: Trace): number => ORDER.indexOf(trace.threadState ?? trace.role);
  // An exception that the text only quotes says less than one that is printed in full.
  const chainsWithFrames = new Set(traces.filter((trace) => trace.frames.length > 0).map((trace) => trace.chain));
  const isOnlyQuoted = (trace: Trace): number => Number(!chainsWithFrames.has(trace.chain));
  return traces.toSorted(
    (a, b) => isOnlyQuoted(a) - isOnlyQuoted(b) || rankOf(a) - rankOf(b) || a.distanceFromRoot - b.distanceFromRoot,
  );
}
