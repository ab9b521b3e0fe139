import { rarelyShared } from './feature';
import type { Leads, Signal } from './signal';

const SHORTEST_LINE = 16;
const MAX_REPORT_CHARACTERS = 60_000;
const ONE_WHOLE_LINE = Math.log1p(1);

/** The report quotes lines of the method. */
export const pastedCode: Signal<Leads> = {
  group: 'source',
  read({ report, sources }) {
    const pasted = squeeze([...report.codeSamples, report.prose].join('').slice(0, MAX_REPORT_CHARACTERS));
    const beginnings = new Set<string>();
    for (let at = 0; at + SHORTEST_LINE <= pasted.length; at++) beginnings.add(pasted.slice(at, at + SHORTEST_LINE));
    const isPasted = (line: string): boolean => beginnings.has(line.slice(0, SHORTEST_LINE)) && pasted.includes(line);
    const quotedIn = (source: string): string[] =>
      [...new Set(squeeze(source, /[^\S\n]+/g).split('\n'))].filter(isPasted);
    const pastedLines = rarelyShared(new Map([...sources].map(([method, source]) => [method, quotedIn(source)])));
    return {
      features: { pastedLines },
      bearing: 'direct',
      reason: (method) => (pastedLines(method) >= ONE_WHOLE_LINE ? 'the report quotes its code' : undefined),
    };
  },
};

function squeeze(text: string, spaces = /\s+/g): string {
  return text.replace(spaces, '');
}
