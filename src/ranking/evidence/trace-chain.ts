import type { IndexedMethod } from '../../codebase/codebase';
import { plainMethod, type ChainStep } from '../../protocol/method';
import type { Evidence, WorkspaceFrame } from './evidence';

/** The rest of a long trace, down to `main`, adds length and no insight. */
const MAX_STEPS = 8;

/**
 * The chain of a method that is on a stack trace: the frames that call down to it. The outermost frame has none, and is
 * reached from the frames that it called.
 */
export function chainAlongTrace(method: IndexedMethod, evidence: Evidence): ChainStep[] | undefined {
  const holding = new Set(evidence.frames.flatMap((frame) => (frame.method === method ? frame.trace : [])));
  const trace = evidence.traces.find((candidate) => holding.has(candidate));
  if (!trace) return undefined;
  const stack = withoutRepeats(stackOf(trace, evidence));
  const position = stack.findIndex((frame) => frame.method === method);
  const isOutermost = position === stack.length - 1;
  const frames = isOutermost ? stack.slice(-MAX_STEPS) : stack.slice(position, position + MAX_STEPS).reverse();
  return frames.map(({ method, line }, index) => ({
    ...plainMethod(method),
    ...(index > 0 && { via: isOutermost ? 'caller' : 'call' }),
    line,
  }));
}

/** A cause is printed only as far as it differs from its wrapper. That has the rest, unless it is another thread's. */
function stackOf(trace: WorkspaceFrame['trace'], { frames, traces }: Evidence): WorkspaceFrame[] {
  const isLinked = ({ role }: typeof trace): boolean => role === 'root' || role === 'wrapper';
  const outer = traces.filter(
    (other) => other.chain === trace.chain && isLinked(other) && other.distanceFromRoot > trace.distanceFromRoot,
  );
  const ofChain = frames.filter((frame) => frame.trace.chain === trace.chain);
  const isWhole = ['run', 'main'].includes(trace.frames.at(-1)?.methodName ?? '');
  let stack = ofChain.filter((frame) => frame.trace === trace);
  for (const wrapper of isLinked(trace) ? outer.slice(0, MAX_STEPS) : []) {
    const rest = ofChain.filter((frame) => frame.trace === wrapper);
    const catcher = rest.findIndex(({ method }) => method === stack.at(-1)?.method);
    if (catcher >= 0 || !isWhole) stack = stack.concat(rest.slice(catcher + 1));
  }
  return stack;
}

/** Lambdas, bridges and recursion put one method on a stack several times in a row. Its innermost frame is kept. */
function withoutRepeats(stack: WorkspaceFrame[]): WorkspaceFrame[] {
  const keyOf = ({ method, line }: WorkspaceFrame): string => `${method.ordinal}:${line}`;
  const seen = new Set<string>();
  const once = stack.filter((frame) => !seen.has(keyOf(frame)) && seen.add(keyOf(frame)));
  return once.filter(({ method }, index) => method !== once[index - 1]?.method);
}
