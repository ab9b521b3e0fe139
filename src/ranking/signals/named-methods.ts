import type { IndexedMethod } from '../../codebase/codebase';
import type { Report } from '../../report/report';
import type { Clues } from '../clues';
import { Tally } from '../collections';
import type { NamedMethod, Naming } from '../evidence/evidence';
import { ofFewMethods, type Feature } from './feature';
import type { Signal } from './signal';

const SENTENCE_CHARACTERS = 150;
const SURENESS: Record<Naming, number> = {
  qualified: 1,
  inherited: 0.8,
  'with-class': 0.8,
  override: 0.5,
  call: 0.5,
  word: 0.5,
};

/** How surely the report means each method that it names, from 0 to 1. */
export function namingStrengths(
  { evidence, scope }: Clues,
  counts: (named: NamedMethod) => boolean = () => true,
): Tally<IndexedMethod> {
  const strengths = new Tally<IndexedMethod>();
  for (const named of evidence.namedMethods.filter(counts)) {
    strengths.raise(scope.outermost(named.method), SURENESS[named.how] / Math.sqrt(named.ambiguity));
  }
  return strengths;
}

/** The report names the method: how surely, and where. */
export const namedMethods: Signal = {
  group: 'names',
  read(clues) {
    const strength = (counts: (named: NamedMethod) => boolean): Feature => ofFewMethods(namingStrengths(clues, counts));
    const namings = new Map(clues.evidence.namedMethods.map((named) => [named.method, named]));
    const inSentences = namingStrengths(clues, isInSentence);
    const distinctNames = new Set([...inSentences.keys()].map(({ outline }) => outline.simpleName)).size || 1;
    return {
      features: {
        methodInProse: strength(isInSentence),
        methodWithClass: strength((named) => isInSentence(named) && SURENESS[named.how] > 0.5),
        methodNamedEarly: (method) =>
          inSentences.has(method) ? inSentences.of(method) * earliness(clues.report, method.outline.simpleName) : 0,
        methodAmongFew: (method) => inSentences.of(method) / distinctNames,
      },
      bearing: 'direct',
      reason(method) {
        const named = namings.get(method);
        return named && describe(named);
      },
    };
  },
};

export function isInSentence({ places }: Pick<NamedMethod, 'places'>): boolean {
  return places.includes('title') || places.includes('prose');
}

/** 1 for a name that opens the report's sentences, falling towards 0 for one that comes late or not at all. */
export function earliness({ prose }: Report, name: string): number {
  const place = prose.indexOf(name);
  return place < 0 ? 0 : 1 / (1 + place / SENTENCE_CHARACTERS);
}

function describe({ how, places }: NamedMethod): string {
  if (how === 'override') return 'overrides a method that the report names';
  if (places.includes('title')) return 'named in the title';
  if (places.includes('prose')) return 'named in the report';
  return places.includes('code') ? "called in the report's code sample" : 'named in an error message';
}
