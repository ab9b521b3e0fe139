import { rarelyShared } from './feature';
import type { Leads, Signal } from './signal';

const LITERAL = /"[^"\s]{1,30}"|'.'|\b\d+\b/g;
const TOKEN = /\w+|[^\w\s]/g;
const PROSE_CHARACTERS = 4000;
const QUOTED_CHARACTERS = 6000;

/** A number, a character or a one-word string in the method's code stands in the report: `1024`, `'&'`, `"textarea"`. */
export const sharedLiterals: Signal<Leads> = {
  group: 'source',
  read({ report, sources }) {
    const messages = [...report.traces, ...report.logLines].map(({ message }) => message ?? '');
    const quoted = [...report.codeSamples, ...messages].join('\n').slice(0, QUOTED_CHARACTERS);
    const written = new Set(`${report.prose.slice(0, PROSE_CHARACTERS)}\n${quoted}`.toLowerCase().match(TOKEN));
    const sharedBy = (source: string): Set<string> => {
      const values = source.match(LITERAL)?.map((literal) => literal.replace(/^["']|["']$/g, '').toLowerCase());
      return new Set(values?.filter((value) => written.has(value)));
    };
    const shared = new Map([...sources].map(([method, source]) => [method, sharedBy(source)]));
    return { features: { sharedLiterals: rarelyShared(shared) } };
  },
};
