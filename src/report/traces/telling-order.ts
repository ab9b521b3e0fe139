import type { Frame, Trace } from '../report';
import { SCRIPT_ENDING } from '../source-files';

const ORDER = ['root', 'deadlocked', 'blocked', 'wrapper', 'running', 'suppressed', 'assembly', 'waiting'];
const SCRIPT_FILE = new RegExp(`\\.${SCRIPT_ENDING}$`);
const isOnJvm = ({ fileName = '' }: Frame): boolean => !SCRIPT_FILE.test(fileName);

/** Root causes first, then stuck threads, wrappers from the inside out, and last the threads that only wait. */
export function inTellingOrder(traces: Trace[]): Trace[] {
  const rankOf = (trace: Trace): number => ORDER.indexOf(trace.threadState ?? trace.role);
  // An exception that the text only quotes, or a browser's, says less than one that the JVM printed in full.
  const chainsWithFrames = new Set(traces.filter(({ frames }) => frames.some(isOnJvm)).map((trace) => trace.chain));
  const isOnlyQuoted = (trace: Trace): number => Number(!chainsWithFrames.has(trace.chain));
  return traces.toSorted(
    (a, b) => isOnlyQuoted(a) - isOnlyQuoted(b) || rankOf(a) - rankOf(b) || a.distanceFromRoot - b.distanceFromRoot,
  );
}
