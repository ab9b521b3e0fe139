import type { Line } from '../cleaning/line';
import { withClojureErrorsPrinted } from './clojure-errors';
import { withCollapsedStacksPrinted } from './collapsed-stacks';
import { withoutFatalErrorLog } from './fatal-error-log';
import { withReactorStacksInPlace } from './reactor';
import { withTracesUpright } from './upside-down';

const LAYOUTS = [
  withoutFatalErrorLog,
  withClojureErrorsPrinted,
  withCollapsedStacksPrinted,
  withReactorStacksInPlace,
  withTracesUpright,
];

/** Puts the traces that a tool arranged in a way of its own in the JVM's order: heading first, innermost frame next. */
export function inPlainLayout(lines: Line[]): Line[] {
  return LAYOUTS.reduce((laidOut, layOut) => layOut(laidOut), lines);
}
