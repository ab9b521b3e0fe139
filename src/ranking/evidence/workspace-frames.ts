import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { spansLine } from '../../languages/jvm/frames';
import type { Frame, Trace } from '../../report/report';
import type { WorkspaceFrame } from './evidence';
import { isStale, lineIn, methodsOfFrame } from './frame-methods';

type Resolve = (frame: Frame) => IndexedMethod[];

/** In printed order. `tellingOrder` holds the same traces, and decides each frame's `causeOrder`. */
export function workspaceFrames(traces: Trace[], tellingOrder: Trace[], codebase: Codebase): WorkspaceFrame[] {
  const resolve = remembering((frame) => methodsOfFrame(frame, codebase));
  const resolved = traces.map((trace) => ({
    trace,
    frames: trace.frames.map((printed) => ({ printed, methods: resolve(printed) })).filter(({ methods }) => methods[0]),
  }));
  const staleFiles = new Set(
    resolved.flatMap(({ frames }) =>
      frames.flatMap(({ printed, methods: [method] }) =>
        method && isStale(printed, method, codebase) ? method.file : [],
      ),
    ),
  );
  const frames = resolved.flatMap(({ trace, frames }) =>
    frames.map(({ printed, methods }, positionInTrace): WorkspaceFrame => {
      const isFileStale = staleFiles.has(methods[0]?.file ?? '');
      const [method, ...alternatives] = (isFileStale ? byNameFirst(printed, methods, resolve) : methods) as [
        IndexedMethod,
      ];
      const isLineTrusted = !isFileStale && spansLine(method, lineIn(codebase.files[method.fileOrdinal]!, printed));
      const line = Math.max((isLineTrusted && printed.line) || 0, method.outline.nameLine);
      return { method, line, isLineTrusted, printed, trace, positionInTrace, causeOrder: 0, alternatives };
    }),
  );
  return withCauseOrder(frames, tellingOrder);
}

export function withCauseOrder(frames: WorkspaceFrame[], tellingOrder: Trace[]): WorkspaceFrame[] {
  const rankOf = new Map(tellingOrder.map((trace, rank) => [trace, rank]));
  const order = new Map<IndexedMethod, number>();
  for (const { method } of frames.toSorted((a, b) => (rankOf.get(a.trace) ?? 0) - (rankOf.get(b.trace) ?? 0))) {
    if (!order.has(method)) order.set(method, order.size);
  }
  return frames.map((frame) => ({ ...frame, causeOrder: order.get(frame.method) ?? 0 }));
}

/** A long log repeats the same frames thousands of times. */
function remembering(resolve: Resolve): Resolve {
  const known = new Map<string, IndexedMethod[]>();
  return (frame) => {
    const key = `${frame.className} ${frame.methodName} ${frame.fileName} ${frame.line} ${frame.parameterTypes}`;
    const methods = known.get(key) ?? resolve(frame);
    known.set(key, methods);
    return methods;
  };
}

/** In a file that has changed, a line may fall into another overload or into a field by chance. */
function byNameFirst(frame: Frame, methods: IndexedMethod[], resolve: Resolve): IndexedMethod[] {
  const all = [...new Set([...methods, ...resolve({ ...frame, line: undefined })])];
  const declared = all.filter(({ outline }) => outline.kind !== 'field');
  return declared.length > 0 ? declared : all;
}
