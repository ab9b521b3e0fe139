import { termsOf } from '../../codebase/text/terms';
import type { Name, Report } from '../../report/report';
import { Tally } from '../collections';
import { REPORT_WORDS } from './report-words';
import { pairsOf, type Words } from './words';

/** Past these sizes a report only adds noise and time. */
const MAX_CHARACTERS = 40_000;
const MAX_TERMS = 400;
const OPENING_CHARACTERS = 400;
const PHRASE_CHARACTERS = 4000;

const REPORT_WORD_WEIGHT = 0.25;
const DIAGNOSING =
  /\b(because|cause[sd]?|reason|due to|problem is|issue is|culprit|fix|solution|should|instead|needs?)\b/i;

/** Search terms with their weights. */
export type Terms = ReadonlyMap<string, number>;

/** The parts of a report, each as a search. */
export interface Query {
  title: Terms;
  /** The title and the first sentences, where people say what is wrong. */
  opening: Terms;
  prose: Terms;
  code: Terms;
  all: Terms;
  /** All of it, with the title and the opening counted again. */
  blend: Terms;
  /** Whole identifiers that the report's sentences name. */
  identifiers: Terms;
  /** Neighbouring words run together, so that "lock file" finds `lockFile`. */
  compounds: Terms;
  /** The sentences that say why it happens or what to change. */
  diagnosis: Terms;
  prosePairs: ReadonlySet<string>;
}

export function queryOf(report: Report, words: Words): Query {
  const opening = report.prose.slice(0, OPENING_CHARACTERS);
  const phrases = report.prose.slice(0, PHRASE_CHARACTERS);
  const isInSentence = ({ places }: Name): boolean => places.includes('title') || places.includes('prose');
  const identifiers = report.names.filter((name) => isInSentence(name) && !name.isPlainWord);
  const [title, lead, all] = [weighText(report.title), weighText(opening), weighText(report.text)];
  const blend = new Tally<string>();
  for (const [term, weight] of [...title, ...lead, ...all]) blend.add(term, weight);
  return {
    title,
    opening: lead,
    prose: weighText(report.prose),
    code: weighText(report.codeSamples.join('\n')),
    all,
    blend,
    identifiers: weigh(identifiers.flatMap(({ name }) => words.whole(name) ?? [])),
    compounds: weigh(compoundsOf(`${report.title}.\n${phrases}`, words)),
    diagnosis: weighText(
      phrases
        .split(/(?<=[.!?])\s+|\n\n/)
        .filter((sentence) => DIAGNOSING.test(sentence))
        .join('\n'),
    ),
    prosePairs: new Set(pairsOf(words.sequence(phrases))),
  };
}

export function weighText(text: string): Terms {
  return weigh(termsOf(text.slice(0, MAX_CHARACTERS)));
}

/** A term counts for more each time that it is repeated, but ever less so. */
function weigh(terms: string[]): Terms {
  const counts = new Tally<string>();
  for (const term of terms) counts.add(term);
  return new Map(
    counts
      .largest(MAX_TERMS)
      .map((term) => [term, (1 + Math.log(counts.of(term))) * (REPORT_WORDS.has(term) ? REPORT_WORD_WEIGHT : 1)]),
  );
}

function compoundsOf(text: string, words: Words): string[] {
  return (text.match(/[A-Za-z]+(?:[ -][A-Za-z]+)+/g) ?? []).flatMap((phrase) => {
    const parts = phrase.split(/[ -]/).map((word) => word[0]!.toUpperCase() + word.slice(1));
    const joined = parts.slice(1).map((part, index) => parts[index] + part);
    return joined.flatMap((compound) => (words.sequence(compound).length > 1 && words.whole(compound)) || []);
  });
}
