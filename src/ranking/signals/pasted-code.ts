import type { IndexedMethod } from '../../codebase/codebase';
import { sumOf, Tally } from '../collections';
import type { Leads, Signal } from './signal';

const SHORTEST_LINE = 16;
const MAX_REPORT_CHARACTERS = 60_000;

/** The report quotes lines of the method. */
export const pastedCode: Signal<Leads> = {
  group: 'source',
  read({ report, sources }) {
    const pasted = squeeze([...report.codeSamples, report.prose].join('').slice(0, MAX_REPORT_CHARACTERS));
    const beginnings = new Set<string>();
    for (let at = 0; at + SHORTEST_LINE <= pasted.length; at++) beginnings.add(pasted.slice(at, at + SHORTEST_LINE));
    const isPasted = (line: string): boolean => beginnings.has(line.slice(0, SHORTEST_LINE)) && pasted.includes(line);
    const quoted = new Map<IndexedMethod, string[]>();
    const holders = new Tally<string>();
    for (const [method, source] of sources) {
      const lines = [...new Set(squeeze(source, /[^\S\n]+/g).split('\n'))].filter(isPasted);
      quoted.set(method, lines);
      for (const line of lines) holders.add(line);
    }
    const amount = (method: IndexedMethod): number => sumOf(quoted.get(method) ?? [], (line) => 1 / holders.of(line));
    return {
      features: { pastedLines: (method) => Math.log1p(amount(method)) },
      bearing: 'direct',
      reason: (method) => (amount(method) >= 1 ? 'the report quotes its code' : undefined),
    };
  },
};

function squeeze(text: string, spaces = /\s+/g): string {
  return text.replace(spaces, '');
}
