import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { splitClassName } from '../../report/identifiers';
import { findNullPointers } from '../../report/null-pointers';
import type { Frame, Trace } from '../../report/report';
import type { Evidence, WorkspaceFrame } from './evidence';
import { withCauseOrder } from './workspace-frames';

const MAX_FRAMES = 100;

/**
 * Where a frame's line is stale or missing, finds the line on which its method makes today the call that the trace
 * shows. That also tells which overload the frame means.
 */
export async function withTodaysLines(evidence: Evidence, codebase: Codebase): Promise<Evidence> {
  const untrusted = evidence.frames.filter(({ isLineTrusted }) => !isLineTrusted).slice(0, MAX_FRAMES);
  if (untrusted.length === 0) return evidence;
  const files = new Set(
    untrusted.flatMap(({ method, alternatives }) => [method, ...alternatives].map(({ file }) => file)),
  );
  // A file that has vanished since it was indexed only keeps its frames at their methods' first lines.
  const texts = new Map(
    await Promise.all([...files].map(async (file) => [file, await codebase.text(file).catch(() => '')] as const)),
  );
  const placed = new Map(untrusted.map((frame) => [frame, atItsCall(frame, evidence.traces, texts)]));
  const frames = evidence.frames.map((frame) => placed.get(frame) ?? frame);
  return { ...evidence, frames: withCauseOrder(frames, evidence.traces) };
}

function atItsCall(frame: WorkspaceFrame, traces: Trace[], texts: Map<string, string>): WorkspaceFrame {
  const call = callMadeBy(frame, traces);
  if (!call) return frame;
  const callers = [frame.method, ...frame.alternatives].flatMap((method) => {
    const line = lineOf(call, method, texts.get(method.file) ?? '');
    return line ? { method, line } : [];
  });
  const [first, ...others] = callers;
  return first ? { ...frame, ...first, alternatives: others.map(({ method }) => method) } : frame;
}

/** How the source would spell what the frame was doing: calling the frame above it, or throwing. */
function callMadeBy({ trace, printed }: WorkspaceFrame, traces: Trace[]): RegExp | undefined {
  const above = trace.frames[trace.frames.indexOf(printed) - 1];
  if (above) return callTo(above);
  const invoked = findNullPointers(trace.message ?? '')[0]?.invoked;
  if (invoked) return callTo({ className: invoked.className, methodName: invoked.name });
  const cause = traces.find(
    ({ chain, distanceFromRoot }) => chain === trace.chain && distanceFromRoot === trace.distanceFromRoot - 1,
  );
  const initializer = cause?.frames.findLast(({ methodName }) => methodName === '<clinit>');
  if (initializer && trace.exceptionType?.endsWith('ExceptionInInitializerError')) return callTo(initializer);
  return trace.exceptionType
    ? new RegExp(`\\b(?:new|throw) [\\w.]*${literally(simpleNameOf(trace.exceptionType))}\\b`)
    : undefined;
}

function callTo({ className, methodName }: Frame): RegExp {
  const type = literally(simpleNameOf(className));
  if (methodName === '<clinit>') return new RegExp(`\\b${type}\\b`);
  if (methodName === '<init>')
    return new RegExp(`\\bnew [\\w.]*${type}\\b|\\b${type}(?:::new|\\()|\\b(?:this|super)\\(`);
  // What the compiler adds to a name starts with a dollar sign or a hyphen.
  const name = literally(methodName.replace(/(?<!^lambda)(?<=\w)[$-].*/, ''));
  return new RegExp(`\\b${name}(?: ?\\(| \\{)|::${name}\\b`);
}

function simpleNameOf(className: string): string {
  return splitClassName(className).typeName.split(/[.$]/).at(-1) ?? '';
}

function literally(name: string): string {
  return name.replace(/[$.+*?^()[\]{}|\\]/g, '\\$&');
}

function lineOf(call: RegExp, { outline, startLine }: IndexedMethod, text: string): number | undefined {
  const source = text.slice(outline.start, outline.end);
  // The method's own name, in its heading, is not a call.
  const name = Math.max(source.indexOf(`${outline.simpleName}(`), 0);
  const body = outline.kind === 'field' ? 0 : name + Math.max(source.slice(name).search(/\{|\)[^(){]*=/), 0);
  const found = source.slice(body).search(call);
  return found < 0 ? undefined : startLine + source.slice(0, body + found).split(/\r\n?|\n/).length - 1;
}
