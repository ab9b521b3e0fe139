import type { Leads, Signal } from './signal';

const READ_CHARACTERS = 1000;

/** What a report complains of, and the constructs that can cause it. */
const SYMPTOMS: { complaint: RegExp; construct: RegExp; what: string }[] = [
  {
    complaint: /dead-?lock|race condition|thread.?safe|concurren|synchroniz/i,
    construct: /\b[sS]ynchronized\b|[lL]ock ?[({]|\.wait\(|\.await\(/,
    what: 'locks or waits',
  },
  {
    complaint: /\bleak|not closed|never closed/i,
    construct: /\b(close|release|shutdown|dispose|stop)\w*\(|\.use \{/,
    what: 'releases resources',
  },
  {
    complaint: /OutOfBounds|out of (bounds|range)/i,
    construct: /\w\[[^\]]|\.(charAt|substring)\(/,
    what: 'indexes an array or a string',
  },
  { complaint: /ClassCast/, construct: /\([A-Z][\w.]*(<[^()]{0,60}>)?\) ?[\w(]|\bas [A-Z]/, what: 'casts a value' },
  {
    complaint: /infinite|endless|forever|\bhangs?\b/i,
    construct: /\bwhile ?\(|\bfor ?\(;/,
    what: 'has an open-ended loop',
  },
  {
    complaint: /case.?(in)?sensitiv|(upper|lower).?case/i,
    construct: /(lower|upper|ignore)case/i,
    what: 'deals with letter case',
  },
  {
    complaint: /swallow|suppress|silently|\beats?\b/i,
    construct: /\bcatch ?\(|\brunCatching\b/,
    what: 'catches exceptions',
  },
];

/** The method does the kind of thing that can cause the symptom. */
export const symptoms: Signal<Leads> = {
  group: 'source',
  read({ report, evidence, sources }) {
    const [trace] = evidence.traces;
    const isDeadlocked = trace?.threadState === 'deadlocked';
    const text = `${report.prose.slice(0, READ_CHARACTERS)} ${trace?.exceptionType ?? ''} ${isDeadlocked ? 'deadlock' : ''}`;
    const present = SYMPTOMS.filter(({ complaint }) => complaint.test(text));
    const fitting = new Map(
      [...sources].map(([method, source]) => [method, present.find(({ construct }) => construct.test(source))]),
    );
    return {
      features: { fitsSymptom: (method) => (fitting.get(method) ? 1 : 0) },
      reason: (method) => fitting.get(method) && `${fitting.get(method)!.what}, which fits the symptom`,
    };
  },
};
