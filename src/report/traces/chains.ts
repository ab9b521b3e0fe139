import type { Trace } from '../report';
import type { ExceptionLink } from './headings';

export interface LinkedTrace {
  trace: Trace;
  link?: ExceptionLink;
  /** Of its heading. The causes of a suppressed exception are indented as far as it is. */
  indent: number;
}

/** Debugging aids of Reactor and RxJava hang these on an exception, as its deepest cause or as suppressed. */
const ASSEMBLY_EXCEPTION = /(?:Assembly|Traceur)Exception$/;

/** Numbers the chains, and tells each root cause from its wrappers, in whichever order they were printed. */
export function assignRoles(traces: LinkedTrace[]): void {
  const chains: LinkedTrace[][] = [];
  for (const linked of traces) {
    const current = chains.at(-1);
    if (current && linked.link && current[0]?.trace.role !== 'thread') current.push(linked);
    else chains.push([linked]);
  }
  chains.forEach((chain, number) => {
    for (const { trace } of chain) trace.chain = number;
    if (chain[0]?.trace.role !== 'thread') assignRolesInChain(chain);
  });
}

function assignRolesInChain(chain: LinkedTrace[]): void {
  const causes: Trace[] = [];
  const outerIndent = Math.min(chain[0]?.indent ?? 0, chain.find(({ link }) => link === 'cause')?.indent ?? 0);
  let suppressedIndent = Infinity;
  for (const { trace, link, indent } of chain) {
    if (link === 'suppressed') suppressedIndent = Math.min(suppressedIndent, indent > outerIndent ? indent : Infinity);
    if (link && (trace.role === 'assembly' || ASSEMBLY_EXCEPTION.test(trace.exceptionType ?? ''))) {
      trace.role = 'assembly';
      delete trace.exceptionType;
      delete trace.message;
    } else if (link === 'suppressed' || indent >= suppressedIndent) {
      trace.role = 'suppressed';
    } else {
      suppressedIndent = Infinity;
      causes.push(trace);
    }
  }
  if (!chain.some(({ link }) => link === 'wrapper')) causes.reverse();
  causes.forEach((trace, distance) => {
    trace.role = distance === 0 ? 'root' : 'wrapper';
    trace.distanceFromRoot = distance;
  });
}
