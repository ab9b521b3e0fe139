import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import type { Frame, Trace } from '../../report/report';
import type { WorkspaceFrame } from './evidence';
import { holdsLine, methodsOfFrame } from './frame-methods';

interface ResolvedFrame {
  frame: Frame;
  trace: Trace;
  methods: IndexedMethod[];
}

/** In printed order. `tellingOrder` holds the same traces, and decides each frame's `causeOrder`. */
export function workspaceFrames(traces: Trace[], tellingOrder: Trace[], codebase: Codebase): WorkspaceFrame[] {
  const resolve = remembering((frame) => methodsOfFrame(frame, codebase));
  const resolved = traces
    .flatMap((trace) => trace.frames.map((frame) => ({ frame, trace, methods: resolve(frame) })))
    .filter(({ methods }) => methods.length > 0);
  const staleFiles = new Set(
    resolved.filter((frame) => isStale(frame, codebase)).map(({ methods }) => methods[0]?.file),
  );

  const byTrace = new Map(traces.map((trace) => [trace, [] as WorkspaceFrame[]]));
  for (const { frame, trace, methods } of resolved) {
    const isFileStale = staleFiles.has(methods[0]?.file);
    // In a file that has changed, a line may fall into another overload or a field by chance.
    const [method, ...alternatives] = (isFileStale ? byNameFirst(frame, methods, resolve) : methods) as [IndexedMethod];
    const isLineTrusted = !isFileStale && holdsLine(method, frame.line);
    const line = isLineTrusted && frame.line ? frame.line : method.startLine;
    const frames = byTrace.get(trace) ?? [];
    frames.push({ method, line, isLineTrusted, trace, positionInTrace: frames.length, causeOrder: 0, alternatives });
  }

  const order = new Map<IndexedMethod, number>();
  for (const frame of tellingOrder.flatMap((trace) => byTrace.get(trace) ?? [])) {
    frame.causeOrder = order.get(frame.method) ?? order.size;
    order.set(frame.method, frame.causeOrder);
  }
  return [...byTrace.values()].flat();
}

/** A long log repeats the same frames thousands of times. */
function remembering(resolve: (frame: Frame) => IndexedMethod[]): (frame: Frame) => IndexedMethod[] {
  const known = new Map<string, IndexedMethod[]>();
  return (frame) => {
    const key = `${frame.className} ${frame.methodName} ${frame.fileName} ${frame.line} ${frame.parameterTypes}`;
    const methods = known.get(key) ?? resolve(frame);
    known.set(key, methods);
    return methods;
  };
}

function isStale({ frame: { line }, methods: [method] }: ResolvedFrame, codebase: Codebase): boolean {
  if (line === undefined || !method || holdsLine(method, line)) return false;
  // The compiler gives a bridge method the line of its class, or line 1.
  return line > 1 && !codebase.file(method.file)?.types.some(({ startLine }) => startLine === line);
}

function byNameFirst(
  frame: Frame,
  methods: IndexedMethod[],
  resolve: (frame: Frame) => IndexedMethod[],
): IndexedMethod[] {
  const named = resolve({ ...frame, line: undefined });
  const all = [...new Set([...methods, ...named])];
  const declared = all.filter(({ outline }) => outline.kind !== 'field');
  return declared.length > 0 ? declared : all;
}
